"""Who won a row's game and whether it counts, from all the cells that have a say in that."""

import re
from collections import defaultdict
from functools import lru_cache
from operator import itemgetter

from ratings.errors import Refused
from ratings.files.formats import remarks, words
from ratings.files.formats.cells import plain_number
from ratings.files.formats.games import FORFEIT, FRIENDLY, KINDS, LEVEL, RATED, Verdict
from ratings.files.formats.layouts import EXPORT_ROLES
from ratings.files.formats.marks import (
    DRAWN,
    NO,
    RETIRED,
    UNFINISHED,
    UNPLAYED,
    YES,
    mark_in_status,
    mark_of,
)
from ratings.files.formats.options import quoted
from ratings.files.formats.remarks import Remark
from ratings.files.formats.scorelines import ENDINGS, ScorelineReader
from ratings.files.formats.scores import (
    ScoreCell,
    is_nil_nil,
    read_outcome,
    stated_outcome,
    supporting_outcome,
)
from ratings.files.formats.tables import FileTable
from ratings.scores.score import Ending
from ratings.translation import gettext as _

_SINGLE_ROLES = ("result", "score", "score1", "score2", "kind", "draw")
# The mark that a column of yes and no gives, and the answer that gives it.
_FLAGS = {
    "rated": (FRIENDLY, False),
    "played": (UNPLAYED, False),
    "friendly": (FRIENDLY, True),
    "forfeit": (FORFEIT, True),
    "retired": (RETIRED, True),
    "void": (UNPLAYED, True),
}
# Victoire, défaite, nul; victoria, derrota, empate. This D is no draw.
_ROMANCE_LETTERS = {"v": "W", "d": "L", "n": "D", "e": "D"}
_CHESS, _GOALS = "chess", "goals"
_ONE_NIL = re.compile(r"1 ?[-–:] ?0|0 ?[-–:] ?1")
_NO_GAME = Verdict(None, remark=remarks.not_played)
_KIND_REMARKS: dict[str, Remark] = {FRIENDLY: remarks.friendlies, FORFEIT: remarks.forfeits}


class VerdictReader:
    def __init__(self, table: FileTable) -> None:
        self.table = table
        self.has_players = "player1" in table.roles
        places = table.places(*_SINGLE_ROLES, *_FLAGS, "set", "status")
        self.roles = [table.roles[place] for place in places]
        # The getter gives a tuple only for two places or more. The last cell is always empty.
        self.cells = itemgetter(*places, -1, -1)
        self.read = lru_cache(20_000)(self._read)
        results = {text.lower() for text in table.sample("result")} - {""}
        self.letters = _ROMANCE_LETTERS if {"v"} <= results <= set(_ROMANCE_LETTERS) else {}
        self.has_counts = self._has_counts()
        self.scoring = _GOALS if self.has_counts else self._scoring()
        self.scorelines = ScorelineReader(is_export=EXPORT_ROLES.issubset(table.roles))

    def _read(self, cells: tuple[str, ...], named: float | None = None, mark: str = "") -> Verdict:
        """`named` is side 1's points by a winner's name, and `mark` one found elsewhere."""
        row: defaultdict[str, list[str]] = defaultdict(list)
        for role, cell in zip(self.roles, cells, strict=False):
            row[role].append(plain_number(cell))
        result, score, score1, score2, kind, draw = ("".join(row[role]) for role in _SINGLE_ROLES)
        if sets := " ".join(each for each in row["set"] if each.strip("-–")):
            result, score = result or score, sets
        if draw.lower() in DRAWN:
            result, score = "draw", score or (result if read_outcome(result).is_score else "")
        elif draw and draw.lower() not in NO:
            raise Refused(
                _("%(cell)s does not say whether the game was drawn: use yes or no.")
                % {"cell": quoted(draw)}
            )
        stated = kind.lower() if kind.lower() in KINDS else ""
        if kind and not (stated or mark_of(kind)):
            message = _("%(cell)s is not a kind of game: %(kinds)s.")
            raise Refused(message % {"cell": quoted(kind), "kinds": ", ".join(KINDS)})
        marks = {mark, mark_of(kind), *map(mark_in_status, row["status"])}
        marks |= {_flag(role, cell) for role in _FLAGS for cell in row[role] if cell}
        if UNPLAYED in marks and not stated:
            return _NO_GAME
        result = self.letters.get(result.lower(), result)
        is_alone = self.has_players and "winner" not in self.table.roles
        read = stated_outcome if is_alone else supporting_outcome
        details = score
        outcome, score = read(result, score, score1, score2)
        marks.add(outcome.mark)
        if UNPLAYED in marks and not (stated and outcome.points is not None):
            return _NO_GAME
        if not score and self.has_counts:  # Among 3-1 and 2-2, a 1-0 is a score too.
            score = next(filter(_ONE_NIL.fullmatch, (result, details)), "")
        ending = next((to for mark, to in ENDINGS.items() if mark in marks), Ending.PLAYED)
        if ending == Ending.UNFINISHED and outcome.is_score:
            # The game in which it broke off counts for neither side.
            so_far = self.scorelines.parse(score, ending)
            outcome = outcome._replace(points=so_far.result) if so_far else outcome
        points: float | None
        if not self.has_players:
            points, remark = _under_a_winner(outcome, marks, result == "draw")
        elif named is None:
            if is_nil_nil(result or f"{score1}-{score2}".strip("-") or score) and self._is_void():
                return _NO_GAME
            points, remark = self._between_players(outcome, marks, result or score)
        else:
            points, remark = named, None
        if points is None:
            return Verdict(None)
        if not stated and row["rated"] == [""]:
            marks.add(self._blank_under_rated())
        kind = stated or next((each for each in (FORFEIT, FRIENDLY) if each in marks), RATED)
        verdict = Verdict(
            points, score, kind, remark if stated else _KIND_REMARKS.get(kind, remark)
        )
        if remark is remarks.retirements:
            ending = Ending.RETIRED
        elif kind == LEVEL:
            ending = Ending.UNFINISHED
        is_chess_points = self.scoring == _CHESS and not result and _ONE_NIL.fullmatch(score)
        if is_chess_points or (data := self.scorelines.parse(score, ending, details)) is None:
            return verdict
        return self.scorelines.add(verdict, data, names_sides=score == f"{score1}-{score2}")

    def _between_players(
        self, outcome: ScoreCell, marks: set[str], text: str
    ) -> tuple[float | None, Remark | None]:
        is_by_score = outcome.is_score and self.scoring != _CHESS
        if (RETIRED in marks and is_by_score) or (outcome.points is None and outcome.mark):
            raise Refused(
                _(
                    "%(cell)s does not say who won, since someone may give up while ahead. "
                    "Name the winner, or give the result as W or L."
                )
                % {"cell": quoted(text)}
            )
        is_level = outcome.is_sets and outcome.points == 0.5
        return outcome.points, remarks.level_sets if is_level else None

    def _is_void(self) -> bool:
        """Whether 0-0 means that neither side came, as it does in chess."""
        if not self.scoring:
            raise Refused(
                # Translators: keep “draw” and “not played”, the words that the import accepts.
                _(
                    "“0-0” may be a draw, or a game that nobody played. "
                    "Write “draw” or “not played”."
                )
            )
        return self.scoring == _CHESS

    def _results(self) -> set[str]:
        table = self.table
        halves = map("-".join, zip(table.sample("score1"), table.sample("score2"), strict=False))
        return set(table.sample("result") or table.sample("score") or halves)

    def _has_counts(self) -> bool:
        bare = {re.sub(r"\(.*|[^\d½.,/]", "", text.replace(":", "")) for text in self._results()}
        return any(text.isdigit() and text not in ("0", "1", "00", "01", "10") for text in bare)

    def _scoring(self) -> str:
        """Whether results of only 1 and 0 are chess's points or goals, if the table shows it."""
        table, texts = self.table, self._results()
        if table.has_title(words.WHITE) or any(re.search(r"½|1/2|[.,]5", text) for text in texts):
            return _CHESS
        return _GOALS if table.has_title(words.HOME) or "result" not in table.roles else ""

    def _blank_under_rated(self) -> str:
        """A column that only ever says yes, or only no, leaves the other answer blank."""
        cells = self.table.sample("rated")
        said = {_flag("rated", cell) or RATED for cell in cells if cell.lower() in YES | NO}
        said |= {mark_of(cell) for cell in cells} - {""}
        if RATED not in said:
            return RATED
        if said == {RATED} and "" in cells:
            return FRIENDLY
        raise Refused(_("The row does not say whether the game was rated: use yes or no."))


def _under_a_winner(
    outcome: ScoreCell, marks: set[str], is_draw: bool
) -> tuple[float, Remark | None]:
    if is_draw:
        return 0.5, None
    is_level_in_sets = outcome.points == 0.5 and outcome.is_sets
    if RETIRED in marks or (is_level_in_sets and UNFINISHED not in marks):
        return 1.0, remarks.retirements
    if outcome.points == 0.5 and FORFEIT not in marks:
        return 0.5, remarks.level_scores
    return 1.0, None


def _flag(role: str, cell: str) -> str:
    mark, answer = _FLAGS[role]
    if cell.lower() in YES | NO:
        return mark if (cell.lower() in YES) == answer else ""
    if said := mark_of(cell):
        return said
    if answer:
        return mark  # such as the name of whoever forfeited
    if role == "rated":
        message = _("%(cell)s does not say whether the game was rated: use yes or no.")
    else:
        message = _("%(cell)s does not say whether the game was played: use yes or no.")
    raise Refused(message % {"cell": quoted(cell)})
