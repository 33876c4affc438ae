"""Whether a result may be a game that is already in. Every way in asks here."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, prefetch_related_objects

from ratings.models import Event, Match, Round, systems
from ratings.models.matches import Source
from ratings.scores.text import higher_first

MAX_DAYS_APART = 2


class Sender(NamedTuple):
    """A person, and the way in that they used."""

    member_id: int | None
    source: str


def may_be_one_game(new: Match, game: Match) -> bool:
    """The same sides on one ladder, within two days or in one fixture. `new` may be unsaved."""
    if (new.ladder_id, new.sides) != (game.ladder_id, game.sides) or new.pk == game.pk:
        return False
    return abs((new.played_on - game.played_on).days) <= MAX_DAYS_APART or _is_fixture(new, game)


def candidates(new: Match, games: Sequence[Match]) -> list[Match]:
    """The games to ask `new`'s sender about, likeliest first. `games` come from `around`."""
    sender = _sender(new)
    own = [game for game in games if game.is_checked and _is_one_sender(_sender(game), sender)]
    others = [game for game in games if may_be_one_game(new, game) and game not in own]
    prefetch_related_objects(others, "changes")

    def was_told_apart(game: Match) -> bool:
        # "My win is not that loss" says nothing of the loss itself, which may be sent next.
        return any(
            later.pk > game.pk
            and may_be_one_game(later, game)
            and _likeness(later, game) >= _likeness(new, game)
            for later in own
        )

    found = [
        game
        for game in others
        if not any(_is_one_sender(sender, each) for each in senders(game))
        and not was_told_apart(game)
    ]
    return sorted(found, key=lambda game: (_likeness(new, game), game.pk), reverse=True)


def around(results: Collection[Match]) -> list[Match]:
    """The waiting and confirmed games that the rule needs in order to judge these results."""
    if not results:
        return []
    # Twice as far, to find the results with which a sender has told a game apart.
    shifts = range(-2 * MAX_DAYS_APART, 2 * MAX_DAYS_APART + 1)
    days = {each.played_on + timedelta(shift) for each in results for shift in shifts}
    players = {player for each in results for player in each.players}
    meetings = {(each.ladder_id, each.sides) for each in results}
    theirs = Match.objects.filter(player1__in=players, player2__in=players).order_by("pk")

    def active(which: Q) -> list[Match]:
        # The status is checked here, or SQLite would start from the index that holds every match.
        found = theirs.filter(pk__in=Match.objects.filter(which))
        return [
            game for game in found if game.is_active and (game.ladder_id, game.sides) in meetings
        ]

    late = Round.objects.filter(deadline__gte=min(each.played_on for each in results))
    is_late = Q(system__in=systems.taking_late_results(), pk__in=late.values("event"))
    in_open_event = Q(event__in=Event.objects.filter(Q(is_finished=False) | is_late))
    games = active(Q(played_on__in=days) | in_open_event)
    if earlier := [game.played_on for game in games if game.played_on < min(days)]:
        games = active(Q(played_on__gte=min(earlier)) | in_open_event)
    prefetch_related_objects([game for game in games if game.event_id], "event")
    closed = [game.event for game in games if game.event and game.event.is_finished]
    prefetch_related_objects(closed, "rounds")
    return games


def unanswered(reports: Collection[Match]) -> dict[int, list[Match]]:
    """For each report, the games that it may be, where nobody has said whether it is."""
    found = defaultdict(list)
    for report, game in _from_different_senders(reports):
        if not max(report, game, key=lambda each: each.pk).is_checked:
            found[report.pk].append(game)
    return found


def is_suspect(report: Match) -> bool:
    """Whether it must wait for an admin. Of two reports that both wait, the first need not."""
    return any(game.is_confirmed or game.pk < report.pk for game in unanswered([report])[report.pk])


def redundant(reports: Collection[Match]) -> set[int]:
    """The ids of those whose result someone else has sent in too, and stands without them."""
    ids = {report.pk for report in reports}
    sent = [report for report in reports if report.reported_at]  # not an import's rows
    return {
        report.pk
        for report, game in _from_different_senders(sent)
        if game.pk not in ids and game.agrees_with(report)
    }


def senders(game: Match) -> set[Sender]:
    """Whoever sent it first, and all who have since sent it as the same game."""
    again = (Sender(each.by_id, each.source) for each in game.changes.all() if each.source)
    return {_sender(game), *again}


def _from_different_senders(reports: Collection[Match]) -> Iterator[tuple[Match, Match]]:
    meetings, ids = defaultdict(list), {report.pk for report in reports}
    for game in around(reports):
        meetings[game.ladder_id, game.sides].append(game)
    pairs = [
        (report, game)
        for games in meetings.values()
        for report in games
        if report.pk in ids
        for game in games
        if may_be_one_game(*sorted((report, game), key=lambda each: -each.pk))
    ]
    prefetch_related_objects(list({each for pair in pairs for each in pair}), "changes")
    for report, game in pairs:
        if not any(
            _is_one_sender(one, other) for one in senders(report) for other in senders(game)
        ):
            yield report, game


def _is_fixture(new: Match, game: Match) -> bool:
    """Whether `game` is on a board that `new` would otherwise have filled."""
    event: Event | None = game.event if game.event_id else None
    if event is None or event.pairing_system.days_to_play is not None:
        return False
    if event.is_finished and not (
        event.pairing_system.takes_late_results
        and any(each.deadline and each.deadline >= new.played_on for each in event.rounds.all())
    ):
        return False
    return not new.event_id and new.kind != Match.Kind.FRIENDLY and new.played_on >= event.day


def _sender(match: Match) -> Sender:
    # A result from before sources were kept has none, but only the screen's lacks a reporter.
    is_from_screen = match.is_pending and match.reported_at and not match.reported_by_id
    return Sender(match.reported_by_id, match.source or (Source.SCREEN if is_from_screen else ""))


def _is_one_sender(one: Sender, other: Sender) -> bool:
    """Each report from the screen is another person's, since anyone may stand there."""
    return one == other and one.source != Source.SCREEN


def _likeness(new: Match, game: Match) -> tuple[bool, ...]:
    is_same_day = new.played_on == game.played_on
    return new.has_outcome_of(game), new.agrees_with(game), is_same_day, _has_same_score(new, game)


def _has_same_score(new: Match, game: Match) -> bool:
    if new.scoreline and game.scoreline:
        return new.scoreline_with(game) is not None
    return bool(new.score) and higher_first(new.score) == higher_first(game.score)
