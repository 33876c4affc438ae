"""Lists of matches, each with what it did, or would do, to its players' ratings."""

from collections.abc import Sequence
from datetime import timedelta
from heapq import nlargest
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from ratings.elo import places
from ratings.elo.replay import rate_game
from ratings.elo.steps import WIN, Step
from ratings.ledger import entries
from ratings.ledger.cache import cached
from ratings.models import Club, Ladder, Match, MatchChange, RatingSnapshot
from ratings.models.matches import SEATS

Action = MatchChange.Action

UPSET = 0.3  # a win with an expected score of this or less
MAX_WAITING_SHOWN = 50
MAX_RULINGS_SHOWN = 10
RULINGS_SHOWN_FOR = timedelta(days=14)


class Played(NamedTuple):
    match: Match
    steps: dict[int, Step]  # by member; empty where the match moves no rating

    @property
    def is_upset(self) -> bool:
        return any(step.score == WIN and step.expected <= UPSET for step in self.steps.values())


def with_steps(ladder: Ladder, matches: Sequence[Match]) -> list[Played]:
    """Confirmed matches get their stored steps, and waiting ones a preview."""
    steps = entries.steps_of(ladder, [match for match in matches if match.is_confirmed])
    steps |= _previews(ladder, _would_be_rated(ladder, matches))
    return [Played(match, steps.get(match.pk, {})) for match in matches]


def latest(ladder: Ladder, limit: int, before: int | None = None) -> list[Played]:
    matches = Match.objects.filter(ladder=ladder).confirmed().newest_first()
    if before:
        matches = matches.filter(played_on__lte=places.day_of(before), place__lt=before)
    return with_steps(ladder, list(matches[:limit]))


class Notices(NamedTuple):
    waiting: list[Match]
    to_check: set[int]  # of those, the ids of what an opponent reported and has had no answer to
    rulings: list[MatchChange]


@cached
def notices(club: Club, ladders: Sequence[Ladder], member: int) -> Notices:
    """What a member should know of their own results, on every ladder."""
    # Most members have none, and ids alone are far quicker to put into SQL. They are sorted here,
    # or SQLite would start from the index that holds every match.
    own = Match.objects.waiting().involving(member).values_list("place", "pk")
    ids = [pk for _place, pk in nlargest(MAX_WAITING_SHOWN, own)]
    waiting = list(Match.objects.filter(pk__in=ids).newest_first()) if ids else []
    to_check = {
        match.pk
        for match in waiting
        if not match.disputes and member in match.opponents_of(match.reported_by_id)
    }
    if to_check:
        agreed = MatchChange.objects.filter(match__in=to_check, action=Action.AGREED, by=member)
        to_check.difference_update(agreed.values_list("match", flat=True))
    return Notices(waiting, to_check, _recent_rulings(member))


def _recent_rulings(member: int) -> list[MatchChange]:
    """What admins have lately decided about a member's results, where nothing has overtaken it."""
    recent = MatchChange.objects.filter(at__gte=timezone.now() - RULINGS_SHOWN_FOR).rulings()
    ids = nlargest(
        MAX_RULINGS_SHOWN, recent.involving(member).order_by().values_list("pk", flat=True)
    )
    if not ids:
        return []
    rulings = MatchChange.objects.filter(pk__in=ids).select_related("match").order_by("-pk")
    latest = {ruling.match_id: ruling for ruling in reversed(rulings)}
    return [ruling for ruling in reversed(latest.values()) if _still_holds(ruling)]


def _still_holds(ruling: MatchChange) -> bool:
    struck = ruling.action in (Action.VOIDED, Action.REJECTED)
    return struck != ruling.match.is_active and not ruling.match.disputes


def recent_opponents(ladder: Ladder, member: int, limit: int) -> list[int]:
    own = RatingSnapshot.objects.filter(ladder=ladder, member=member).newest_first()
    games = own.values_list(*(f"match__{seat}" for seat in SEATS))[: 5 * limit]
    return list(dict.fromkeys(each for game in games for each in game if each and each != member))


def _would_be_rated(ladder: Ladder, matches: Sequence[Match]) -> list[Match]:
    """Those that are rated as soon as they are confirmed, and not with their whole event."""
    waiting = [each for each in matches if each.is_pending and each.kind == Match.Kind.RATED]
    held = [x for x in waiting if x.event_id and ladder.timeline.at(x.place).events != "game"]
    singly = entries.events_rated_singly(ladder) if held else set()
    return [each for each in waiting if each not in held or each.event_id in singly]


def _previews(ladder: Ladder, matches: Sequence[Match]) -> dict[int, dict[int, Step]]:
    """What each match would do if it alone were confirmed, at its own place in the ledger."""
    if not matches:
        return {}
    earlier = RatingSnapshot.objects.filter(ladder=ladder, place__lt=OuterRef("place"))
    lasts = (
        Subquery(earlier.filter(member=OuterRef(seat)).newest_first().values("pk")[:1])
        for seat in SEATS[: 4 if ladder.doubles else 2]
    )
    wanted = Match.objects.filter(pk__in=[match.pk for match in matches])
    before = {pk: snapshots for pk, *snapshots in wanted.values_list("pk", *lasts)}
    steps = RatingSnapshot.objects.steps_by_id({pk for each in before.values() for pk in each})
    starts = entries.starting_points(ladder, {each for match in matches for each in match.players})
    previews = {}
    for match in matches:
        players = starts.among(match.players)
        players.update(
            (steps[pk].member, steps[pk]) for pk in before.get(match.pk, ()) if pk in steps
        )
        after = rate_game(match.as_game, players, ladder.timeline.at(match.place))
        previews[match.pk] = {step.member: step for step in after}
    return previews
