"""Many starting points at once, each as [rating, games]. The caller re-rates."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ratings.models import Club, Ladder, StartingPoint
from ratings.services import bulk
from ratings.services.imports.order import earliest_today

Start = list[Any]

NONE: Start = [None, 0]


def of(ladder: Ladder) -> defaultdict[int, Start]:
    rows = ladder.starting_points.values_list("member", "rating", "games")
    return defaultdict(NONE.copy, {member: start for member, *start in rows})


def change(ladder: Ladder, changes: Mapping[int, Start]) -> None:
    if not changes:
        return
    today, stored = earliest_today(Club.current()), ladder.starting_points.all()
    rows = {row[0]: row for row in stored.values_list("member", "rating", "games", "place")}
    for member, start in changes.items():
        place = rows.pop(member)[3] if member in rows else ladder.next_place(today)
        if start != NONE:
            rows[member] = (member, start[0], start[1], place)
    stored.delete()
    fields = ["member", "rating", "games", "place"]
    bulk.insert(StartingPoint, fields, rows.values(), ladder=ladder.pk)
