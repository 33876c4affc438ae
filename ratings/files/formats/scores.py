"""What the result and score cells of a row say."""

import re
from typing import NamedTuple

from ratings.errors import Refused
from ratings.files.formats.dates import is_date
from ratings.files.formats.games import FORFEIT, RATED
from ratings.files.formats.marks import RETIRED, UNPLAYED, split_mark
from ratings.files.formats.options import quoted
from ratings.scores.parsing import MAX_TEXT_LENGTH
from ratings.scores.text import (
    NUMBER,
    ONE_SCORE,
    SET,
    SIGNS,
    TIE_BREAK,
    as_number,
    compare,
    points_of,
)
from ratings.translation import gettext as _

_WORDS = {  # no-translate
    1.0: "1 1.0 1.00 1.000 1-0 w win won wins sieg gewonnen victoire gagné victoria ganado "
    "vittoria vitória winst wygrana победа",
    0.5: "0.5 .5 0.50 0.500 ½ 1/2 ½-½ 1/2-1/2 0.5-0.5 .5-.5 = =-= d draw drawn drew tie tied remis "
    "unentschieden nul nulle empate tablas patta pareggio remise gelijk gelijkspel ничья",
    0.0: "0 0.0 0.00 0.000 0-1 l loss lost lose niederlage verloren défaite perdu derrota perdido "
    "sconfitta verlies przegrana поражение",
}
_POINTS = {word: points for points, words in _WORDS.items() for word in words.split()}
_POINTS |= {"whitewins": 1.0, "homewin": 1.0, "blackwins": 0.0, "awaywin": 0.0}
_FORFEITS = {"+-": 1.0, "+/-": 1.0, "+--": 1.0, "1f-0f": 1.0, "1-0f": 1.0}
_FORFEITS |= {"-+": 0.0, "-/+": 0.0, "--+": 0.0, "0f-1f": 0.0, "0f-1": 0.0, "0-1f": 0.0}
_DOUBLE_FORFEITS = {"-/-", "0f-0f", "f-f"}
_BLANKS = {"", "*", "-", "--", "---", "?", "na", "n/a", "tbd", "tbc", "v", "vs"}
_CONVERTED = re.compile(
    r"(\d+ days?, )?\d+:\d\d:\d\d( [ap]m)?|\d\d?:\d\d [ap]m"
    r"|\d\d?[-./ ]+(?P<after>[^\W\d]{3,4})\.?|(?P<before>[^\W\d]{3,4})[-./ ]+\d\d?"
)


class ScoreCell(NamedTuple):
    """`points` are side 1's, if the cell tells. `is_score` if it says more than who won."""

    points: float | None
    is_score: bool = False
    mark: str = ""
    is_sets: bool = False


def is_unplayed(text: str) -> bool:
    return _compact(text) in _BLANKS


def is_nil_nil(text: str) -> bool:
    return _compact(text) == "0-0"


def is_set(text: str) -> bool:
    """Whether it is one set's score, such as 6-4, 7-6(5), [10-8] or 2-1 ret."""
    if len(text) > 30 or not text.lstrip(" [(")[:1].isdigit():
        return False
    bare = TIE_BREAK.sub("", split_mark(text)[0].translate(SIGNS))
    return bool(SET.fullmatch(bare.strip(" []()")))


def read_outcome(text: str) -> ScoreCell:
    if len(text) > MAX_TEXT_LENGTH:
        raise Refused(_("%(cell)s is too long for a result or a score.") % {"cell": quoted(text)})
    compact = _compact(text)
    if compact in _FORFEITS:
        return ScoreCell(_FORFEITS[compact], mark=FORFEIT)
    bare, mark = split_mark(text)
    if compact in _DOUBLE_FORFEITS:
        return ScoreCell(None, mark=UNPLAYED)
    if (word := _compact(bare)) in _POINTS:
        # Whoever retires may be a set ahead, so that this 1-0 is a score and names no winner.
        return ScoreCell(_POINTS[word], mark == RETIRED and "-" in word, mark)
    plain = " ".join(bare.lower().translate(SIGNS).split())
    _check_not_converted(text)
    points = points_of(plain)
    is_score = points is not None
    return ScoreCell(points, is_score, mark, is_score and not ONE_SCORE.fullmatch(plain))


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(NUMBER, text.strip()))


def _read_number(text: str) -> float:
    """One side's score."""
    if not text.strip():
        raise Refused(_("One score is missing."))
    if not _is_number(text):
        raise Refused(_("%(cell)s is not a score.") % {"cell": quoted(text)})
    return as_number(text.strip())


def _compact(text: str) -> str:
    return "".join(text.lower().translate(SIGNS).split()).replace(",", ".")


def _check_not_converted(text: str) -> None:
    if _was_converted(text.strip().lower()):
        raise Refused(
            _(
                "%(cell)s is a date or a time: the spreadsheet has changed a result such as 3-1 "
                "into one. Format the column as text and type it again."
            )
            % {"cell": quoted(text)}
        )


def _was_converted(text: str) -> bool:
    if found := _CONVERTED.fullmatch(text):
        month = found["after"] or found["before"]
        return not month or is_date(f"{month} 2000")
    return bool(re.match(r"\d{5}$|\d+([-./])\d+\1\d+\b", text)) and is_date(text)


def _two_scores(score1: str, score2: str) -> tuple[ScoreCell, str]:
    own, other = _read_number(score1), _read_number(score2)
    return ScoreCell(compare(own, other), is_score=True), f"{own:g}-{other:g}"


def _marked(outcome: ScoreCell, *others: str) -> ScoreCell:
    """With the mark that another cell holds, if it has none of its own."""
    marks = (outcome.mark, *(split_mark(text[:MAX_TEXT_LENGTH])[1] for text in others if text))
    return outcome._replace(mark=next((mark for mark in marks if mark not in ("", RATED)), ""))


def stated_outcome(result: str, score: str, score1: str, score2: str) -> tuple[ScoreCell, str]:
    """The outcome and the score to keep, where nothing else says who won."""
    has_halves = not (is_unplayed(score1) and is_unplayed(score2))
    text = score if is_unplayed(result) else result
    marked = _marked(ScoreCell(None), result, score, score1, score2)
    if marked.mark == UNPLAYED and read_outcome(result).points is None:
        return marked, ""
    if has_halves and (is_unplayed(result) or read_outcome(result).points is None):
        outcome, score = _two_scores(score1, score2)
        return outcome._replace(mark=marked.mark), score
    if is_unplayed(text):
        return ScoreCell(None), ""
    outcome = read_outcome(text)
    if outcome.points is None and outcome.mark and not is_unplayed(score):
        outcome = read_outcome(score)  # The result holds only a mark, such as “friendly”.
    if outcome.points is None and not outcome.mark:
        raise Refused(
            _("%(cell)s is not a result, such as 1-0, ½-½, W or 3-1.") % {"cell": quoted(text)}
        )
    outcome = _marked(outcome, result, score)
    if score and not is_unplayed(result):
        _check_not_converted(score[:MAX_TEXT_LENGTH])
        return outcome, score
    if has_halves:
        return outcome, _two_scores(score1, score2)[1]
    return outcome, text if outcome.is_score else ""


def supporting_outcome(result: str, score: str, score1: str, score2: str) -> tuple[ScoreCell, str]:
    """The same where the winner is named, so that a score need not be understood."""
    if not (is_unplayed(score1) or is_unplayed(score2)):
        if _is_number(score1) and _is_number(score2):
            outcome, halves = _two_scores(score1, score2)
            return _marked(outcome, result, score), halves
        score = score or f"{score1}-{score2}"
    score = "" if is_unplayed(score) else score
    said, scored = read_outcome(result), read_outcome(score)
    outcome = scored if said.points is None and not said.mark else said
    # Under a score of 1-1, a list of sets shows that those were sets and not goals.
    outcome = outcome._replace(is_sets=outcome.is_score and (said.is_sets or scored.is_sets))
    kept = score or (result if said.is_score else "")
    return _marked(outcome, result, score, score1, score2), kept
