"""Who counts as inactive. Time is playing time, so that a summer break empties no ladder."""

from collections.abc import Sequence
from itertools import pairwise

MAX_GAP = 14


def active_since(match_days: Sequence[int], limit: int | None) -> int:
    """The earliest day on which a last game still keeps its player active.

    Days are ordinals. `match_days` runs newest first, and needs no more than `limit + 1` of them.
    """
    if limit is None or not match_days:
        return 0
    left = limit
    for later, earlier in pairwise([*match_days, 0]):
        gap = min(later - earlier, MAX_GAP)
        if gap > left:
            return later - left
        left -= gap
    return 0
