"""A knock-out's bracket: who meets whom, given who has gone through.

A side is its seed. Ties are numbered from the final: it is 1, and ties 2n and 2n + 1 feed tie n.
"""

from collections.abc import Collection, Mapping
from enum import IntEnum, StrEnum
from typing import NamedTuple

NOBODY = 0  # A place that stays empty. One that is not yet known is None.
SEMI_FINALS = (2, 3)


class Section(IntEnum):
    MAIN = 0
    THIRD_PLACE = 1
    PLATE = 2


class Way(StrEnum):
    PLAYED = "played"
    WALKOVER = "walkover"
    WITHDRAWAL = "withdrawal"


Key = tuple[int, int]  # a section, and the number of a tie in it
Sides = tuple[int | None, int | None]


class Shape(NamedTuple):
    sides: int
    third_place: bool = False
    plate: bool = False

    @property
    def rounds(self) -> int:
        return (self.sides - 1).bit_length()

    def round_of(self, number: int) -> int:
        return self.rounds + 1 - number.bit_length()


class Verdict(NamedTuple):
    """Who went through. It holds only while these two sides are in the tie."""

    first: int
    second: int
    winner: int  # NOBODY where neither came
    way: Way = Way.PLAYED


class Result(NamedTuple):
    """What a tie's matches say. Until one of them decides it, there are no points."""

    points: tuple[float, float] | None = None
    is_walkover: bool = False
    is_disputed: bool = False


class Tie(NamedTuple):
    key: Key
    sides: Sides
    verdict: Verdict | None
    feeders: tuple[Key, ...] = ()

    @property
    def is_bye(self) -> bool:
        return NOBODY in self.sides

    @property
    def is_ready(self) -> bool:
        return all(self.sides)

    @property
    def winner(self) -> int | None:
        if self.is_bye:
            return self.sides[self.sides[0] == NOBODY]
        return self.verdict.winner if self.verdict else None

    @property
    def loser(self) -> int | None:
        if self.is_bye or self.winner == NOBODY:
            return NOBODY
        return self.sides[self.sides[0] == self.winner] if self.verdict else None

    @property
    def beaten(self) -> int | None:
        """The loser, if they played."""
        return NOBODY if self.verdict and self.verdict.way != Way.PLAYED else self.loser


Bracket = dict[Key, Tie]  # each tie after those that feed it


class Followed(NamedTuple):
    bracket: Bracket
    held: dict[Key, list[Key]]  # a changed tie, and the played ties that its change would undo
    undecided: set[Key]  # the ties that wait for a match


def first_round(places: int) -> list[tuple[int, int]]:
    """From the top of the sheet, for a power of two: 1–8, 4–5, 3–6, 2–7."""
    line = [1]
    while 2 * len(line) < places:
        pairs = [(seed, 2 * len(line) + 1 - seed) for seed in line]
        line = [seed for n, pair in enumerate(pairs) for seed in (pair[::-1] if n % 2 else pair)]
    return [(seed, places + 1 - seed) for seed in line]


def resolve(shape: Shape, verdicts: Mapping[Key, Verdict | None]) -> Bracket:
    ties: Bracket = {}

    def add(key: Key, sides: Sides, feeders: tuple[Key, ...] = ()) -> None:
        verdict = verdicts.get(key)
        ties[key] = Tie(key, sides, verdict if verdict and verdict[:2] == sides else None, feeders)

    def add_later_rounds(section: Section, below: int) -> None:
        for number in reversed(range(1, below)):
            one, other = (section, 2 * number), (section, 2 * number + 1)
            add((section, number), (ties[one].winner, ties[other].winner), (one, other))

    width = 2 ** (shape.rounds - 1)
    for number, (top, bottom) in enumerate(first_round(2 * width), width):
        add((Section.MAIN, number), (top, bottom if bottom <= shape.sides else NOBODY))
    add_later_rounds(Section.MAIN, width)
    if shape.third_place and width > 1:
        one, other = (ties[Section.MAIN, number] for number in SEMI_FINALS)
        add((Section.THIRD_PLACE, 1), (one.loser, other.loser), (one.key, other.key))
    if shape.plate:
        for number in range(max(width // 2, 1), width):
            one, other = (ties[Section.MAIN, 2 * number + n] for n in (0, 1))
            sides = _for_plate(shape, ties, one), _for_plate(shape, ties, other)
            add((Section.PLATE, number), sides, (one.key, other.key))
        add_later_rounds(Section.PLATE, width // 2)
    return ties


def follow(
    shape: Shape,
    verdicts: Mapping[Key, Verdict],
    results: Mapping[Key, Result],
    gone: Collection[int],
) -> Followed:
    """Brings the verdicts in line with the results, as far as no played tie loses a side by it."""
    ties = resolve(shape, verdicts)
    held, undecided = {}, set()
    for key in list(ties):
        if not ties[key].is_ready:
            continue
        if not (due := _due(ties[key], results.get(key, Result()), gone)):
            undecided.add(key)
        if due != ties[key].verdict:
            after = resolve(shape, {**verdicts_in(ties), key: due})
            if undone := unseated(ties, after, results):
                held[key] = undone
            else:
                ties = after
    return Followed(ties, held, undecided)


def verdicts_in(ties: Bracket) -> dict[Key, Verdict]:
    return {key: tie.verdict for key, tie in ties.items() if tie.verdict}


def unseated(before: Bracket, after: Bracket, played: Collection[Key]) -> list[Key]:
    """The played ties that would not keep their sides."""
    return [
        key
        for key, tie in before.items()
        if key in played and (key not in after or after[key].sides != tie.sides)
    ]


def _for_plate(shape: Shape, ties: Bracket, opening: Tie) -> int | None:
    """Who was beaten in this tie or else, if nobody played it, its winner if beaten in the next."""
    tie = opening if opening.beaten != NOBODY else ties[Section.MAIN, opening.key[1] // 2]
    number = tie.key[1]
    has_another_prize = number == 1 or (shape.third_place and number in SEMI_FINALS)
    if has_another_prize or opening.winner == NOBODY:
        return NOBODY
    return tie.beaten if tie.beaten is None or tie.beaten in opening.sides else NOBODY


def _due(tie: Tie, result: Result, gone: Collection[int]) -> Verdict | None:
    first, second = tie.sides
    assert first
    assert second
    if result.points:
        winner = first if result.points[0] else second if result.points[1] else NOBODY
        return Verdict(first, second, winner, Way.WALKOVER if result.is_walkover else Way.PLAYED)
    staying = [side for side in (first, second) if side not in gone]
    if result.is_disputed or len(staying) == 2:
        return None
    if not staying and tie.verdict and tie.verdict.way == Way.WITHDRAWAL:
        return tie.verdict  # The winner went later.
    return Verdict(first, second, min(staying or (first, second)), Way.WITHDRAWAL)
