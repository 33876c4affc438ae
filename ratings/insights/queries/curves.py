"""A player's rating over time, as the points of a chart."""

from collections.abc import Sequence
from itertools import groupby

from ratings.elo.places import PER_DAY
from ratings.ledger.cache import cached
from ratings.models import Club, Ladder, RatingSnapshot
from ratings.web import charts

# The ordinal of a day, with a fraction for the time within it, and the rating then.
Curve = list[charts.Point]


@cached
def curve(club: Club, ladder: Ladder, member: int) -> Curve:
    """For a player whose career is not needed, which takes far longer to read."""
    snapshots = RatingSnapshot.objects.filter(ladder=ladder, member=member).oldest_first()
    return curve_of(list(snapshots.values_list("place", "before", "rating")))


def curve_of(changes: Sequence[tuple[int, float, float]]) -> Curve:
    """From each change's place, with the ratings before and after it."""
    if not changes:
        return []
    places, before, after = zip(*changes, strict=True)
    points: Curve = [(places[0] // PER_DAY, before[0])]
    for day, same_day in groupby(charts.thinned(after), key=lambda n: places[n] // PER_DAY):
        ratings = [after[n] for n in same_day]
        # Spread over their day, so that one evening's games are not a vertical stroke.
        points += [(day + n / (len(ratings) + 1), rating) for n, rating in enumerate(ratings, 1)]
    return points
