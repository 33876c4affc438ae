"""The words by which a file says that a game was casual, given up or never played."""

import re
from functools import lru_cache

from ratings.files.formats.games import FORFEIT, FRIENDLY, RATED
from ratings.files.formats.words import fold

RETIRED, UNFINISHED, UNPLAYED = "retired", "unfinished", "unplayed"

_YES = (  # no-translate
    "yes y true t 1 1.0 x ✓ ✔ ☑ ✅ ja j wahr oui o vrai si sí sì s sim verdadero vero tak да"
)
_NO = (  # no-translate
    "no n false f 0 0.0 - ✗ ✘ ☐ ❌ nein falsch non faux falso não nao nee nej nei nie нет"
)
YES, NO = set(_YES.split()), set(_NO.split())
DRAWN = YES | {"draw", "d", "tie"}  # in a column that says whether a game was drawn
NOBODY = {"spielfrei", "freilos", "walkover", "w/o"}  # in place of an opponent

_WORDS = {  # no-translate
    RATED: "rated ranked competitive league ladder timeforfeit gewertet",
    FRIENDLY: "friendly casual unrated notrated nonrated unranked notranked practice training "
    "exhibition ungewertet nichtgewertet freundschaft freundschaftsspiel amical amicale nonclasse "
    "amistoso amistosa amichevole amigavel vriendschappelijk towarzyski товарищеская",
    FORFEIT: "forfeit forfeited walkover wo ff defaulted noshow conceded kampflos "
    "nichtangetreten forfait incomparecencia atavolino walkower неявка "
    "bydefault byforfeit bywalkover",
    RETIRED: "retired retirement ret retd rtd aufgabe aufg aufgegeben abandon ab abd abandono "
    "retirado retirada ritiro ritirato rit opgave krecz отказ",
    UNFINISHED: "unfinished unf incomplete notfinished unvollendet inacheve inacabado incompiuta",
    UNPLAYED: "unplayed notplayed didnotplay dnp np noresult cancelled canceled postponed void "
    "voided annulled aborted scheduled upcoming notstarted doubleforfeit doubledefault "
    "doublewalkover abgesagt ausgefallen verschoben nichtgespielt annule annulee reporte nonjoue "
    "cancelado anulado aplazado adiado nojugado annullata annullato rinviata afgelast odwolany "
    "отменен",
}
_MARKS = {word: mark for mark, words in _WORDS.items() for word in words.split()}
# Anywhere but after a score, “R” is as likely to mean rated, and “def.” defeated.
_AFTER_A_SCORE = {"r": RETIRED, "def": RETIRED, "f": FORFEIT}
_FILLER = re.compile(r"\b(?:game|match|hurt|injured|injury)\b", re.IGNORECASE)
_WORD_START = re.compile(r"(?<![^\W\d_])[^\W\d_]")
_LEADING_WORDS = re.compile(r"(\D+)(\d.*)")
_IN_A_SENTENCE = re.compile(r"\b(?:casual|unrated|by (?:forfeit|walkover|default))\b", re.I)
_MAX_LENGTH = 30


def mark_of(text: str) -> str:
    """The mark that a whole cell is, or nothing."""
    return _look_up(text) if len(text) <= _MAX_LENGTH else ""


@lru_cache(1024)
def _look_up(text: str) -> str:
    return _MARKS.get(fold(_FILLER.sub("", text)), "")


def mark_in_status(text: str) -> str:
    """The same for a cell that describes the game, such as “Casual Blitz game”."""
    found = _IN_A_SENTENCE.search(text)
    return mark_of(found[0] if found else text)


def split_mark(text: str) -> tuple[str, str]:
    """A result without the mark that stands before or after it, and that mark."""
    for word in _WORD_START.finditer(text):
        rest, tail = text[: word.start()].rstrip(" ,;(["), text[word.start() :]
        mark = FORFEIT if fold(tail) == "default" else mark_of(tail)
        if mark or (rest[-1:].isdigit() and (mark := _AFTER_A_SCORE.get(fold(tail), ""))):
            return rest, mark
        if (lead := _LEADING_WORDS.fullmatch(text)) and (mark := mark_of(lead[1])):
            return lead[2], mark
    return text, ""
