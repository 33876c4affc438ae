"""Whether a ladder's ratings predict its games, how much it is played, and what is uncertain."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from math import sqrt
from typing import NamedTuple

from django.db.models import Case, Count, F, Sum, When
from django.db.models.functions import Floor
from django.utils.translation import gettext as _

from ratings.elo.glicko import KNOWN_DEVIATION
from ratings.elo.steps import PROVISIONAL_GAMES
from ratings.ledger.table import Table, Unranked
from ratings.models import Ladder, Match, RatingSnapshot
from ratings.models.ladders import RECENT

GAPS = (0, 50, 100, 200, 300, 400)
LEVEL = 100
MAX_LEVELS = 8
MIN_TO_JUDGE = 30
MONTHS = 12


class Band(NamedTuple):
    """The games at one rating gap, or of the players at one level."""

    label: str
    games: int
    scored: float  # These three are shares of the games.
    expected: float
    luck: float  # the difference that luck alone commonly gives

    @property
    def is_off(self) -> bool:
        return self.games >= MIN_TO_JUDGE and abs(self.scored - self.expected) > self.luck

    @property
    def verdict(self) -> str:
        if self.is_off:
            # Translators: of a group of players, against their expected score.
            return _("scores more") if self.scored > self.expected else _("scores less")
        return _("too few to tell") if self.games < MIN_TO_JUDGE else _("as expected")


class _Cell(NamedTuple):
    gap: int | None  # where its band starts; None for a player who was not the favourite
    level: int
    sums: tuple[float, ...]


def predictions(ladder: Ladder) -> tuple[list[Band], list[Band]]:
    """Expected against actual scores: the favourite's by gap, and everyone's by level."""
    bands = [When(side__gte=F("opponent") + gap, then=gap) for gap in reversed(GAPS[1:])]
    rows = (
        RatingSnapshot.objects.filter(ladder=ladder, match__isnull=False)
        .values_list(Case(*bands, When(side__gt=F("opponent"), then=0)), Floor(F("side") / LEVEL))
        .annotate(
            Count("id"), Sum("score"), Sum("expected"), squares=Sum(F("expected") * F("expected"))
        )
    )
    # Partners share one result, so a doubles game counts once for each side.
    share = 0.5 if ladder.doubles else 1
    cells = [
        _Cell(gap, int(level) * LEVEL, tuple(share * each for each in sums))
        for gap, level, *sums in rows
    ]
    levels = [cell.level for cell in cells] or [0]
    width = LEVEL * ((max(levels) - min(levels)) // LEVEL // MAX_LEVELS + 1)
    return (
        _bands(cells, lambda cell: cell.gap, _gap_label),
        _bands(cells, lambda cell: cell.level // width * width, lambda low: _span(low, width)),
    )


def _bands(
    cells: list[_Cell], band_of: Callable[[_Cell], int | None], label: Callable[[int], str]
) -> list[Band]:
    grouped = defaultdict(list)
    for cell in cells:
        if (band := band_of(cell)) is not None:
            grouped[band].append(cell.sums)
    found = []
    for band, sums in sorted(grouped.items()):
        games, points, expected, squares = map(sum, zip(*sums, strict=True))
        luck = 2 * sqrt(max(expected - squares, 0))
        found.append(
            Band(label(band), round(games), points / games, expected / games, luck / games)
        )
    return found


def _gap_label(gap: int) -> str:
    if gap == GAPS[-1]:
        return _("%(gap)d or more") % {"gap": gap}
    return _span(gap, GAPS[GAPS.index(gap) + 1] - gap)


def _span(low: int, width: int) -> str:
    return f"{low}–{low + width - 1}".replace("-", "−")


def monthly_games(ladder: Ladder, last_played: date | None) -> list[tuple[date, int]]:
    """The confirmed results of each month, in the year up to the latest one."""
    if last_played is None:
        return []
    last = last_played.year * 12 + last_played.month
    months = [date(month // 12, month % 12 + 1, 1) for month in range(last - MONTHS, last)]
    played = Match.objects.filter(ladder=ladder, played_on__gte=months[0]).confirmed()
    games: Counter[date] = Counter()
    for day, number in played.values_list("played_on").annotate(Count("id")):
        games[day.replace(day=1)] += number
    return [(month, games[month]) for month in months if month >= min(games, default=month)]


class Headcount(NamedTuple):
    rated: int  # current members with a rating here
    recent: int
    uncertain: int
    # A rating is uncertain over this ± or, where there is none, in a newcomer's first games.
    max_deviation: float | None = None
    first_games: int = 0


def players(table: Table) -> Headcount:
    current = [each for each in table.players.values() if table.why_unranked(each) != Unranked.LEFT]
    lately = (table.day - RECENT).toordinal()
    recent = sum(each.last_day > lately for each in current)
    if table.rules.adaptive:
        uncertain = sum((table.deviation(each) or 0) > KNOWN_DEVIATION for each in current)
        return Headcount(len(current), recent, uncertain, max_deviation=KNOWN_DEVIATION)
    early = max(table.rules.placement_games, table.rules.newcomer_games)
    uncertain = sum(each.provisional or each.games + each.prior_games < early for each in current)
    return Headcount(len(current), recent, uncertain, first_games=max(early, PROVISIONAL_GAMES))
