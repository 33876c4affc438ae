"""A season's table: the running one from the ledger, a closed one as it was stored."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from ratings.elo import places
from ratings.ledger import entries
from ratings.ledger.cache import cached
from ratings.ledger.table import EPSILON, table
from ratings.models import Club, Ladder, Match, RatingSnapshot, Season, SeasonLine

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class SeasonRow(NamedTuple):
    """The fields of a `SeasonLine`."""

    member_id: int
    rank: int | None
    rating: float
    gain: float
    games: int
    wins: int
    draws: int
    is_top: bool = False
    is_most_improved: bool = False
    is_most_active: bool = False


class Award(NamedTuple):
    title: "StrOrPromise"
    flag: str
    merit: Callable[[SeasonRow], float | None]  # None for someone who cannot win it


AWARDS = (
    Award(_("Top rating"), "is_top", lambda line: line.rating if line.rank else None),
    Award(
        _("Most improved"),
        "is_most_improved",
        lambda line: line.gain if line.gain > EPSILON else None,
    ),
    Award(_("Most active"), "is_most_active", lambda line: line.games),
)


def running(club: Club, ladder: Ladder, after: Season | None, day: date) -> Sequence[SeasonRow]:
    """The table of the season that follows `after`, up to the end of a day."""
    return _lines(club, ladder, after.place if after else places.BEGINNING, day)


@cached
def _lines(club: Club, ladder: Ladder, start: int, day: date) -> list[SeasonRow]:
    at_start, end = entries.players_before(ladder, start), table(club, ladder, day)
    adjusted = _adjusted(ladder, start, places.after(end.day))
    lines = []
    ranked = ((now, end.rank(now.member)) for now in end.ranked)
    for now, rank in (*ranked, *((now, None) for now in end.unranked)):
        member = now.member
        then = at_start[member]
        games = now.games - then.games
        if games or rank:
            gain = now.rating - then.rating - adjusted[member] if games else 0.0
            record = games, now.wins - then.wins, now.draws - then.draws
            lines.append(SeasonRow(member, rank, now.rating, gain, *record))
    for award in AWARDS:
        _give(award, lines)
    return lines


def _adjusted(ladder: Ladder, start: int, end: int) -> dict[int, float]:
    """The points that each player got between two places other than from games."""
    within = ladder.adjustments.filter(place__gte=start, place__lt=end).values("place")
    steps = RatingSnapshot.objects.filter(ladder=ladder, place__in=within)
    points: dict[int, float] = defaultdict(float)
    for member, before, after in steps.values_list("member", "before", "rating"):
        points[member] += after - before
    if any(rules.newcomer_pull for rules in ladder.timeline.all):
        played = RatingSnapshot.objects.filter(ladder=ladder, place__gte=start, place__lt=end)
        for member, shift in played.exclude(head_start=0).values_list("member", "head_start"):
            points[member] += shift
    return points


def _give(award: Award, lines: list[SeasonRow]) -> None:
    """Only those who played in the season can win. Equals share an award."""
    merits = {
        n: merit
        for n, line in enumerate(lines)
        if line.games and (merit := award.merit(line)) is not None
    }
    best = max(merits.values(), default=0)
    for n, merit in merits.items():
        if merit >= best - EPSILON:
            lines[n] = lines[n]._replace(**{award.flag: True})


def games_in(ladder: Ladder, lines: Iterable[SeasonRow]) -> int:
    players_per_game = 4 if ladder.doubles else 2
    return sum(line.games for line in lines) // players_per_game


def first_day(ladder: Ladder, after: Season | None) -> date | None:
    """The day of the running season's first rated game."""
    played = Match.objects.filter(ladder=ladder).rated().since(after.place if after else 0)
    return played.oldest_first().values_list("played_on", flat=True).first()


def winners(lines: Sequence[SeasonRow]) -> list[tuple[Award, list[SeasonRow]]]:
    return [(award, [each for each in lines if getattr(each, award.flag)]) for award in AWARDS]


def stored_winners(seasons: Sequence[Season]) -> dict[int, list[tuple[Award, list[SeasonRow]]]]:
    has_won = Q(is_top=True) | Q(is_most_improved=True) | Q(is_most_active=True)
    rows = SeasonLine.objects.filter(has_won, season__in=seasons)
    lines = defaultdict(list)
    for season, *line in rows.values_list("season", *SeasonRow._fields):
        lines[season].append(SeasonRow(*line))
    return {season.pk: winners(lines[season.pk]) for season in seasons}
