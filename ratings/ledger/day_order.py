"""Moving entries of every kind within their day. The caller re-rates."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from django.db.models import F, QuerySet

from ratings.elo import places
from ratings.models import (
    Adjustment,
    Challenge,
    Ladder,
    Match,
    PositionEntry,
    Season,
    StartingPoint,
)

# Whatever has a place in the order of a day, as a test checks, but for the replay's own output.
IN_ORDER: tuple[Any, ...] = (Match, Adjustment, Season, Challenge, StartingPoint, PositionEntry)


def move_to_end(ladder: Ladder, start: int, end: int) -> None:
    """Puts the entries from `start` up to `end` behind all the others of their day."""
    shift = places.moved(ladder.entries + 1, places.day_of(start)) - start
    for rows in _between(ladder, start, end):
        rows.update(place=F("place") + shift)
    ladder.entries += end - start


def move_before(ladder: Ladder, adjustment: Adjustment, place: int) -> None:
    """Gives it an earlier place. Each entry from there on takes the place of the next."""
    passed = [
        (at, rows.model.objects.filter(pk=pk))
        for rows in _between(ladder, place, adjustment.place)
        for pk, at in rows.values_list("pk", "place")
    ]
    free, moving = adjustment.place, Adjustment.objects.filter(pk=adjustment.pk)
    moving.update(place=places.BEGINNING)  # Out of the way, since no two may share a place.
    for at, row in sorted(passed, key=itemgetter(0), reverse=True):
        row.update(place=free)
        free = at
    moving.update(place=free)


def _between(ladder: Ladder, start: int, end: int) -> Iterator[QuerySet]:
    for table in IN_ORDER:
        yield table.objects.filter(ladder=ladder, place__gte=start, place__lt=end)
