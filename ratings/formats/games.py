"""A game as a file holds it."""

from datetime import date
from typing import NamedTuple

RATED, FRIENDLY, FORFEIT = KINDS = ("rated", "friendly", "forfeit")
RESULT_TEXT = {1.0: "1-0", 0.5: "1/2-1/2", 0.0: "0-1"}

Side = tuple[str, ...]


class Game(NamedTuple):
    """`result` is side 1's points. The writers take no notice of `line`."""

    line: int
    day: date
    side1: Side
    side2: Side
    result: float
    score: str = ""
    note: str = ""
    kind: str = RATED
