"""The score expected from a rating gap, and the gap that a score points to.

The tables are 8.1.1 and 8.1.2 of the FIDE Rating Regulations.
"""

from bisect import bisect_left
from math import floor, log10

# The widest gap for which the higher-rated player expects 0.50, 0.51, ... 0.99.
_WIDEST_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328,
    344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip

# The gap that scoring 50%, 51%, ... 100% stands for.
_PERFORMANCE_GAPS = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322,
    336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)  # fmt: skip


def by_formula(gap: float) -> float:
    """The expected score of a player who is rated `gap` above the opponent."""
    try:
        return 1 / (1 + 10 ** (-gap / 400))
    except OverflowError:  # Enough adjustments can open any gap.
        return 0.0


def by_table(gap: float) -> float:
    hundredths = bisect_left(_WIDEST_GAPS, floor(abs(gap) + 0.5))
    return (50 + hundredths if gap >= 0 else 50 - hundredths) / 100


def performance(average_opponent: float, points: float, games: int) -> float:
    """The rating at which these points would have been expected."""
    hundredths = floor(100 * points / games + 0.5) - 50
    gap = _PERFORMANCE_GAPS[abs(hundredths)]
    return average_opponent + (gap if hundredths >= 0 else -gap)


def performance_by_formula(average_opponent: float, points: float, games: int) -> float | None:
    """None for no points or for all of them, which the formula expects of no rating."""
    if not 0 < points < games:
        return None
    return average_opponent + 400 * log10(points / (games - points))
