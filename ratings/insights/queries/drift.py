"""How far the pool's ratings have moved from the starting rating, and what moved them."""

from collections import Counter, defaultdict
from datetime import date
from math import fsum
from typing import NamedTuple

from django.db import connection
from django.db.models import Avg, F, Min, OuterRef, Subquery, Sum, TextChoices
from django.utils.translation import gettext_lazy

from ratings.elo import places
from ratings.elo.steps import Reason
from ratings.ledger import entries
from ratings.models import Ladder, RatingSnapshot, Standing

MAX_PERIODS = 100  # the most points that the average's line gets

_CHANGE = F("rating") - F("before")
_K = F("k") * F("weight")
_SURPRISE = F("score") - F("expected")


class Cause(TextChoices):
    UNEQUAL_K = "unequal_k", gettext_lazy("Unequal K")
    EXPECTATIONS = "expectations", gettext_lazy("Uneven expected scores")
    FLOOR = "floor", gettext_lazy("The floor")
    ADJUSTMENTS = "adjustments", gettext_lazy("Adjustments")
    SEASONS = "seasons", gettext_lazy("Season starts")
    ARRIVALS = "arrivals", gettext_lazy("Arrivals")
    DEPARTURES = "departures", gettext_lazy("Departures")


class Drift(NamedTuple):
    total: float  # the sum, over current members, of rating minus the starting rating
    players: int
    causes: dict[Cause, float]
    averages: list[tuple[int, float]]  # the ordinal of a day, and the average rating at its end

    @property
    def each(self) -> float:
        return self.total / self.players if self.players else 0


class _Flow(NamedTuple):
    """Points, and perhaps a player, entering or leaving the pool on a day."""

    day: int
    cause: Cause
    points: float
    players: int = 0


def drift(ladder: Ladder, departed: dict[int, date]) -> Drift:
    """The total and each cause are summed separately, so that they check one another."""
    history = RatingSnapshot.objects.filter(ladder=ladder, member=OuterRef("member"))
    standings = list(
        Standing.objects.filter(ladder=ladder)
        .annotate(first=Subquery(history.order_by("place").values("place")[:1]))
        .values_list("member", "rating", "first", "last_day")
    )
    starts = entries.starting_points(ladder)
    flows, leaving = [], {}
    for member, _, first, last_day in standings:
        start = starts[member]
        arrived = min(filter(None, (first, start.place)), default=0) // places.PER_DAY
        flows.append(_Flow(arrived, Cause.ARRIVALS, start.rating - starts.start, 1))
        if member in departed:
            leaving[member] = max(departed[member].toordinal(), last_day, arrived)
    adjusted, since_leaving = _adjustments(ladder, leaving)
    flows += adjusted
    flows += [
        _Flow(leaving[member], Cause.DEPARTURES, starts.start - rating + since_leaving[member], -1)
        for member, rating, _, _ in standings
        if member in leaving
    ]
    opening = min((flow.day for flow in flows), default=0)
    closing = max([opening, *(flow.day for flow in flows), *(row[3] for row in standings)])
    width = (closing - opening) // MAX_PERIODS + 1
    flows += _games(ladder, width)

    by_cause = defaultdict(list)
    for flow in flows:
        by_cause[flow.cause].append(flow.points)
    pool = [rating - starts.start for member, rating, _, _ in standings if member not in leaving]
    causes = {cause: fsum(by_cause[cause]) for cause in Cause}
    return Drift(fsum(pool), len(pool), causes, _averages(flows, starts.start, width, closing))


def _adjustments(ladder: Ladder, leaving: dict[int, int]) -> tuple[list[_Flow], dict[int, float]]:
    """Those that moved the pool; and for each leaver, what moved them once they were out of it."""
    moved: dict[tuple[int, Cause], float] = defaultdict(float)
    since_leaving: dict[int, float] = defaultdict(float)
    steps = RatingSnapshot.objects.filter(
        ladder=ladder, place__in=ladder.adjustments.values("place")
    )
    for member, place, reason, points in steps.values_list("member", "place", "reason", _CHANGE):
        day = place // places.PER_DAY
        if day > leaving.get(member, day):
            since_leaving[member] += points
        else:
            moved[day, Cause.SEASONS if reason == Reason.SEASON else Cause.ADJUSTMENTS] += points
    return [_Flow(*key, points) for key, points in moved.items()], since_leaving


def _games(ladder: Ladder, width: int) -> list[_Flow]:
    """What the games of each period of `width` days added.

    With d = score − expected, a game adds Σ K d = Σ (K − mean K) d + mean K × Σ d: the first
    term is down to unequal K, and the second to expected scores that do not sum to the points.
    K includes the margin's weight. A newcomer's head start arrives with their first game.
    """
    steps = RatingSnapshot.objects.filter(ladder=ladder, match__isnull=False)
    sums = {"moved": Sum(_CHANGE), "owed": Sum(_K * _SURPRISE), "brought": Sum("head_start")}
    period = F("last_day") / width
    if any(rules.adaptive or rules.events == "average" for rules in ladder.timeline.all):
        by_game = steps.values("match").annotate(
            period=Min(period), **sums, uneven=Avg(_K) * Sum(_SURPRISE)
        )
        # The ORM cannot group the rows of a grouped query.
        sql, parameters = by_game.query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT period, SUM(moved), SUM(owed), SUM(brought), SUM(uneven) "
                f"FROM ({sql}) AS games GROUP BY period",
                parameters,
            )
            periods = cursor.fetchall()
    else:
        # Σ d is 0 in every game under these rules, which spares pairing the steps.
        by_period = steps.values_list(period).annotate(**sums)
        periods = [(*row, 0.0) for row in by_period]
    return [
        _Flow(number * width, cause, points)
        for number, moved, owed, brought, uneven in periods
        for cause, points in (
            (Cause.UNEQUAL_K, owed - uneven),
            (Cause.EXPECTATIONS, uneven),
            (Cause.FLOOR, moved - owed),
            (Cause.ARRIVALS, brought),
        )
    ]


def _averages(
    flows: list[_Flow], start: float, width: int, closing: int
) -> list[tuple[int, float]]:
    points: dict[int, float] = defaultdict(float)
    players: Counter[int] = Counter()
    for flow in flows:
        points[flow.day // width] += flow.points
        players[flow.day // width] += flow.players
    averages, total, pool = [], 0.0, 0
    for period in sorted(points):
        total, pool = total + points[period], pool + players[period]
        if pool:
            averages.append((min((period + 1) * width - 1, closing), start + total / pool))
    return averages
