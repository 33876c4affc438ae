"""A game as a file holds it."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from ratings.files.formats.remarks import Remark
from ratings.scores.score import NO_SCORE, Score

RATED, FRIENDLY, FORFEIT, LEVEL = KINDS = ("rated", "friendly", "forfeit", "level")
RESULT_TEXT = {1.0: "1-0", 0.5: "1/2-1/2", 0.0: "0-1"}

Side = tuple[str, ...]


class GameRow(NamedTuple):
    """`result` is side 1's points. The writers take no notice of `line`."""

    line: int
    day: date
    side1: Side
    side2: Side
    result: float
    score: str = ""  # as text, where it is not data
    note: str = ""
    kind: str = RATED
    scoreline: Score = NO_SCORE  # from side 1


class Verdict(NamedTuple):
    """How a row ended. No `points` means no game."""

    points: float | None
    score: str = ""
    kind: str = RATED
    remark: Remark | None = None
    scoreline: Score = NO_SCORE
    undecided: Score | None = None  # a score as written, while its side is not known


@dataclass(repr=False)
class Games(Sequence[GameRow]):
    """Games kept column by column, in a third of the memory that a list of them takes."""

    lines: "array[int]" = field(default_factory=lambda: array("i"))
    days: list[date] = field(default_factory=list)
    sides1: list[Side] = field(default_factory=list)
    sides2: list[Side] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[GameRow]:
        points, scores, *rest = (
            map(attrgetter(name), self.verdicts)
            for name in ("points", "score", "kind", "scoreline")
        )
        columns = self.lines, self.days, self.sides1, self.sides2, points, scores, self.notes
        return map(GameRow._make, zip(*columns, *rest, strict=True))

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        picked = Games()
        picked.extend(self, [places] if isinstance(places, int) else places)
        return next(iter(picked)) if isinstance(places, int) else picked

    @property
    def has_scores(self) -> bool:
        return any(map(NO_SCORE.__ne__, map(attrgetter("scoreline"), self.verdicts)))

    def clear(self) -> None:
        for column in vars(self).values():
            del column[:]

    def extend(self, other: "Games", places: Sequence[int]) -> None:
        """Adds the other's games at these places, in that order."""
        is_whole = places == range(len(other))
        for name, column in vars(self).items():
            theirs = getattr(other, name)
            column.extend(theirs if is_whole else map(theirs.__getitem__, places))
