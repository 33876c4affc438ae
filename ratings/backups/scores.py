"""Checking a backup's scores, sports and ways of scoring, which no column's type vouches for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ratings.models.matches import SCORE_COLUMNS
from ratings.scores.score import MAX_COUNT, MAX_GAMES, Ending, Score, adds_up, parse_games
from ratings.scores.scoring import Method
from ratings.scores.sports import SPORTS


def _is_a_score(own: int | None, other: int | None, text: str, ending: str, result: float) -> bool:
    games = parse_games(text)
    if games is None or ending not in (Ending.PLAYED, Ending.UNFINISHED, Ending.RETIRED):
        return False
    if own is None or other is None:
        return own == other and not games
    score = Score(own, other, games, Ending(ending))
    in_range = min(own, other) >= 0 and max(own, other) <= MAX_COUNT
    return in_range and adds_up(score) and score.result in (None, result)


def _is_a_scoring(method: str, best_of: int, play_to: int) -> bool:
    return method in list(Method) and 1 <= best_of <= MAX_GAMES and 0 <= play_to <= MAX_COUNT


_CHECKS: dict[str, tuple[Sequence[str], Callable[..., bool]]] = {
    "score": ((*SCORE_COLUMNS, "result"), _is_a_score),
    "sport": (("sport",), lambda code: not code or code in SPORTS),
    "scoring": (("score_method", "best_of", "play_to"), _is_a_scoring),
}


def first_fault(block: Mapping[str, Sequence[Any]]) -> tuple[str, int] | None:
    """What is impossible in these rows of a table, and the id of a row that holds it."""
    for what, (columns, is_possible) in _CHECKS.items():
        if all(column in block for column in columns):
            rows = zip(*map(block.__getitem__, columns), strict=True)
            for cells, pk in dict(zip(rows, block["id"], strict=True)).items():
                if not is_possible(*cells):
                    return what, pk
    return None
