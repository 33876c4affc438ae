"""A starting rating that suits the ratings which members bring with them."""

from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext as _

from ratings.ledger.table import fresh_table
from ratings.models import Adjustment, Ladder

MIN_SEEDS = 3
MIN_SHARE_SEEDED = 1 / 3  # A few strong guests say nothing of the scale of a club's own ratings.
FAR = 400  # A newcomer who is this far out is expected to win, or lose, ten games in eleven.
ROUNDED_TO = 50


class SuitedStart(NamedTuple):
    rating: int
    current: int
    lowest: int
    highest: int

    def __str__(self) -> str:
        return (
            _(
                "Seeded ratings run from %(lowest)d to %(highest)d, but anyone without one starts "
                "on %(current)d. A start of %(rating)d would put them in the middle."
            )
            % self._asdict()
        )


def suited_start(ladder: Ladder) -> SuitedStart | None:
    """None unless the ladder's own start lies far from its seeds, typed or from a list."""
    listed = ladder.adjustments.filter(kind=Adjustment.Kind.STAND_AT, reason="").order_by("place")
    typed = ladder.starting_points.values_list("member", "rating")
    latest = dict(typed) | dict(listed.values_list("member", "amount"))
    seeds = sorted(rating for rating in latest.values() if rating is not None)
    if len(seeds) < MIN_SEEDS or abs((middle := median(seeds)) - ladder.start_rating) <= FAR:
        return None
    if len(seeds) < MIN_SHARE_SEEDED * len(fresh_table(ladder).players):
        return None
    rating = round(middle / ROUNDED_TO) * ROUNDED_TO
    return SuitedStart(rating, ladder.start_rating, round(seeds[0]), round(seeds[-1]))
