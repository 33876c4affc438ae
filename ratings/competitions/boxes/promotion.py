"""From one period's finishing order to the next period's boxes. Plain Python."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from math import inf

from ratings.figures import whole

SMALL_BOX = 4  # From a box of fewer, one goes each way.

Boxes = list[list[int]]


def movers(size: int, moving: int) -> int:
    """How many go up from a box of this size, and how many down."""
    return min(moving, 1 if size < SMALL_BOX else size // 2)


def box_sizes(players: int, size: int) -> list[int]:
    count = max(whole(players / size), 1) if players else 0
    return [players // count + (box < players % count) for box in range(count)]


def cut(players: Sequence[int], size: int) -> Boxes:
    rest = iter(players)
    return [list(islice(rest, each)) for each in box_sizes(len(players), size)]


def next_boxes(
    finished: Boxes,
    *,
    size: int,
    moving: int,
    played: Collection[int] = (),
    leaving: Collection[int] = (),
    joining: Sequence[int] = (),
    ratings: Mapping[int, float] | None = None,
) -> Boxes:
    """`played` are those who have a match, and `ratings` holds only those who have one."""
    moved: Boxes = [[] for _box in finished]
    lowest: dict[int, int] = {}  # the lowest box that a player may end in
    for number, box in enumerate(finished):
        count = movers(len(box), moving)
        for place, player in enumerate(box):
            is_up = place < count and number > 0
            is_down = place >= max(len(box) - count, count) and number < len(finished) - 1
            moved[number - is_up + is_down].append(player)
            if place == 0 and player in played:
                lowest[player] = max(number - 1, 0)
            elif is_up:
                lowest[player] = number
    order = [player for box in moved for player in box if player not in leaving]
    _place_newcomers(order, joining, ratings or {})
    return _cut_keeping_promises(order, size, lowest)


def _place_newcomers(
    order: list[int], joining: Sequence[int], ratings: Mapping[int, float]
) -> None:
    """The list is not in order of rating, so each goes in at the rank that their rating has."""
    for player in sorted(joining, key=lambda each: -ratings.get(each, -inf)):
        own = ratings.get(player, -inf)
        order.insert(sum(ratings.get(each, -inf) >= own for each in order), player)


def _cut_keeping_promises(order: list[int], size: int, lowest: Mapping[int, int]) -> Boxes:
    boxes = []
    for number, count in enumerate(box_sizes(len(order), size)):
        box = order[:count]
        for player in order[count:]:
            if lowest.get(player, inf) <= number:
                free = [each for each in reversed(box) if lowest.get(each, inf) > number]
                if free:
                    box.remove(min(free, key=lambda each: each in lowest))
                    box.append(player)
        boxes.append(box)
        order = [each for each in order if each not in box]
    return boxes
