"""Reading a score as people type it."""

import re

from ratings.errors import Refused
from ratings.scores.score import (
    PAIR,
    Ending,
    Score,
    adds_up,
    has_a_level_game,
    of_games,
    parse_games,
)
from ratings.scores.text import SIGNS
from ratings.translation import gettext as _

MAX_TEXT_LENGTH = 400

_ENDINGS = {
    **dict.fromkeys(["unfinished", "unf", "incomplete"], Ending.UNFINISHED),
    **dict.fromkeys(["ret", "retd", "rtd", "r", "retired", "retirement"], Ending.RETIRED),
    **dict.fromkeys(["w/o", "wo", "w.o", "walkover"], Ending.WALKOVER),
}
_MARK = re.compile(r"[,;( ]*([a-z][a-z./]*?)\.?\)?$")
_COUNTS_FIRST = re.compile(rf"{PAIR},? ?\((.*)\)")


def parse(text: str, example: str = "3-1") -> Score:
    """From the side whose figures come first. A refusal shows `example` as a good one."""
    score = parse_or_none(text)
    if score is None:
        why = _("“%(text)s” is not a score. Write it like this: %(example)s.")
        raise Refused(why % {"text": " ".join(text.split())[:30], "example": example})
    return score


def parse_or_none(text: str) -> Score | None:
    plain = " ".join(text[:MAX_TEXT_LENGTH].lower().translate(SIGNS).split())
    ending = Ending.PLAYED
    if (mark := _MARK.search(plain)) and mark[1] in _ENDINGS:
        plain, ending = plain[: mark.start()], _ENDINGS[mark[1]]
    return _read(plain, ending) if len(text) <= MAX_TEXT_LENGTH else None


def _read(text: str, ending: Ending) -> Score | None:
    # "3-1 (11-7)" could also be a set and its tie-break, which only 7-6 and the like can be.
    counted = _COUNTS_FIRST.fullmatch(text)
    is_a_set = counted and min(map(int, counted.groups()[:2])) >= 6 and parse_games(text)
    if counted and not is_a_set and (games := parse_games(counted[3])):
        score = Score(int(counted[1]), int(counted[2]), games, ending)
        return score if adds_up(score) else None
    games = parse_games(text)
    if games is None or (len(games) > 1 and has_a_level_game(games, ending)):
        return None
    return of_games(games, ending)
