"""The rows of one table of results as games, all but their dates.

A club's file says the same few things many times over, so each distinct cell is read only once.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from ratings.errors import Refused
from ratings.formats.games import FORFEIT, KINDS, RATED, Side
from ratings.formats.layouts import NAME_ROLES
from ratings.formats.options import BadRow, quoted
from ratings.formats.scores import (
    NO,
    YES,
    is_unplayed,
    read_outcome,
    stated_outcome,
    supporting_outcome,
)
from ratings.formats.tables import Cells, Table, filled, is_total, plain_number
from ratings.formats.text import check_names
from ratings.names import key, tidy

_PAIR = re.compile(r"[&/+]| and ", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_WINNING_SIDE = {"white": 1.0, "home": 1.0, "1": 1.0, "player1": 1.0, "team1": 1.0}
_WINNING_SIDE |= {"black": 0.0, "away": 0.0, "2": 0.0, "player2": 0.0, "team2": 0.0}
_OUTCOME_ROLES = ("result", "score", "score1", "score2", "kind", "draw")
_BYE: Side = ("",)


class Verdict(NamedTuple):
    points: float | None
    score: str
    kind: str
    level: bool = False


# The line, the date as written, both sides, their verdict and the note.
Entry = tuple[int, str, Side, Side, Verdict, str]


@dataclass
class Findings:
    """What the tables of one file share, and all that they hold besides games."""

    bye_is_a_name: bool = False
    spellings: dict[str, str] = field(default_factory=dict)
    dates: dict[str, str] = field(default_factory=dict)
    bad_rows: list[BadRow] = field(default_factory=list)
    headings: list[int] = field(default_factory=list)
    fixtures: int = 0
    byes: int = 0


class EntryReader:
    def __init__(self, table: Table, findings: Findings) -> None:
        self.table, self.findings = table, findings
        self.has_players = "player1" in table.roles
        self.sides = ("player1", "player2") if self.has_players else ("winner", "loser")
        self.has_pairs = self._names_come_in_pairs()
        self.side = cache(self._side)
        self.verdict = cache(self._verdict)
        self.named_winner = cache(self._named_winner)

    def read(self) -> list[Entry]:
        table, side, verdict_of = self.table, self.side, self.verdict
        one, two, day, note = map(self._getter, (*self.sides, "date", "note"))
        outcome = itemgetter(*map(self._place, _OUTCOME_ROLES))
        winner = self._getter("winner") if self.has_players and table.places("winner") else None
        width, (first, second) = len(table.roles), map(self._place, self.sides)
        title = table.header[first].strip().lower() if table.header else None
        shared_date = self.findings.dates.setdefault
        entries: list[Entry] = []
        for line, cells in table.rows():
            check_names(len(self.findings.spellings))
            try:
                if len(cells) != width:
                    cells = self._fitted(cells)
                cells.append("")  # Stands in for every column that the table lacks.
                if cells[first].strip().lower() == title and table.repeats_header(cells):
                    continue
                written = shared_date(text := day(cells), text)
                verdict = verdict_of(outcome(cells))
                if winner:
                    verdict = self._with_winner(verdict, winner(cells), one(cells), two(cells))
                if verdict.points is None:
                    self._pass_over(line, cells)
                    continue
                if not (cells[first] and cells[second]) and self._is_heading(cells):
                    self.findings.headings.append(line)
                    continue
                side1, side2 = side(one(cells)), side(two(cells))
                plain = len(side1) == 1 == len(side2) and side1 != side2 and side1 != _BYE != side2
                if not plain and cells[self._place("kind")].strip():
                    # A row that states its kind, as our exports do, is a game and no bye.
                    side1, side2 = side(one(cells), True), side(two(cells), True)
                if plain or self._is_game(line, cells, side1, side2):
                    entries.append((line, written, side1, side2, verdict, note(cells).strip()))
            except Refused as cause:
                if self._is_heading(cells):
                    self.findings.headings.append(line)
                else:
                    self.findings.bad_rows.append(BadRow(line, str(cause), table.sheet))
        return entries

    def _place(self, role: str) -> int:
        return (self.table.places(role) or [-1])[0]

    def _getter(self, role: str) -> Callable[[Cells], Any]:
        return itemgetter(*self.table.places(role) or [-1])

    def _names_come_in_pairs(self) -> bool:
        """Decided for the table as a whole, since “Trinidad and Tobago” is one name."""
        places = self.table.places(*self.sides)
        if len(places) > 2 or "kind" in self.table.roles:
            return False
        rows = [cells for _, cells in self.table.top if len(cells) > max(places)]
        paired = sum(all(_PAIR.search(cells[place]) for place in places) for cells in rows)
        return paired > len(rows) / 2

    def _fitted(self, cells: Cells) -> Cells:
        """A row made as wide as the table. An unquoted comma makes one too wide."""
        width, last = len(self.table.roles), self.table.roles[-1]
        extra = filled(cells[width:])
        if extra and (last in NAME_ROLES or last == "score2"):
            raise Refused("The row has more cells than the header. Is a comma out of place?")
        if extra and last in ("result", "score") and extra[0][0].isdigit():
            return [*cells[: width - 1], ",".join([cells[width - 1], *extra])]
        return cells[:width] + [""] * (width - len(cells))

    def _side(self, written: str | tuple[str, ...], is_game: bool = False) -> Side:
        if isinstance(written, str):
            written = tuple(_PAIR.split(written)) if self.has_pairs else (written,)
        names = []
        for cell in filled(list(written)):
            if _SHEET_ERROR.fullmatch(cell.strip()):
                raise Refused(f"{quoted(cell)} is a spreadsheet's error, not a name.")
            name = tidy(cell)
            if (name_key := key(name)) == "bye" and not (is_game or self.findings.bye_is_a_name):
                return _BYE
            names.append(self.findings.spellings.setdefault(name_key, name))
        return tuple(names)

    def _verdict(self, cells: tuple[str, ...]) -> Verdict:
        result, score, score1, score2, kind, draw = map(plain_number, cells)
        if draw.lower() not in YES | NO:
            raise Refused(f"{quoted(draw)} does not say whether the game was drawn: use yes or no.")
        if draw.lower() in YES:
            result, score = "draw", score or (result if read_outcome(result).is_score else "")
        if kind and kind.lower() not in KINDS:
            raise Refused(f"{quoted(kind)} is not a kind of game: {', '.join(KINDS)}.")
        if self.has_players and not self.table.places("winner"):
            outcome, score = stated_outcome(result, score, score1, score2)
        else:
            outcome, score = supporting_outcome(result, score, score1, score2)
        kind = kind.lower() or (FORFEIT if outcome.forfeit else RATED)
        if self.has_players:
            return Verdict(outcome.points, score, kind)
        level = outcome.points == 0.5 and not outcome.forfeit
        return Verdict(0.5 if level else 1.0, score, kind, level and result != "draw")

    def _with_winner(self, verdict: Verdict, winner: Any, one: Any, two: Any) -> Verdict:
        named, points = self.named_winner(winner)
        if named:
            side1, side2 = self.side(one), self.side(two)
            keys = self.findings.spellings
            winners = {keys.get(name_key) for name_key in named}
            if winners.issubset(side1) or winners.issubset(side2):
                points = float(winners.issubset(side1))
            elif points is None:
                shown = winner if isinstance(winner, str) else " & ".join(winner)
                raise Refused(f"The winner, {quoted(shown)}, is neither player.")
        return verdict if points is None else Verdict(points, verdict.score, verdict.kind)

    def _named_winner(self, written: str | tuple[str, ...]) -> tuple[list[str], float | None]:
        """The keys of the names in a winner's cell, and side 1's points if it holds no name."""
        text = written if isinstance(written, str) else "&".join(filled(list(written)))
        doubles = self.has_pairs or len(self.table.places("player1")) > 1
        if is_unplayed(text) and key(text) not in self.findings.spellings:
            return [], None
        names = [key(name) for name in (_PAIR.split(text) if doubles else [text])]
        if text.strip() != "1/2" and key(text) in _WINNING_SIDE:
            return names, _WINNING_SIDE[key(text)]
        return names, 0.5 if read_outcome(text).points == 0.5 else None

    def _is_heading(self, cells: Cells) -> bool:
        """A line such as “Round 2” between the games, or a total below them."""
        if is_total(cells):
            return True
        texts = filled(cells)
        return len(texts) == 1 and key(texts[0][:200]) not in self.findings.spellings

    def _pass_over(self, line: int, cells: Cells) -> None:
        if len(filled(cells)) == 1:
            self.findings.headings.append(line)
        elif any(cells[place].strip() for place in self.table.places(*self.sides)):
            self.findings.fixtures += 1

    def _is_game(self, line: int, cells: Cells, side1: Side, side2: Side) -> bool:
        if _BYE in (side1, side2):
            self.findings.byes += 1
            return False
        if not side1 and not side2 and not self._has_result(cells):
            self._pass_over(line, cells)
            return False
        if len(side1) != len(side2) or not side1:
            raise Refused("A player's name is missing.")
        if len(side1) > 2:
            raise Refused("A side has more than two players.")
        for name in (players := side1 + side2):
            if players.count(name) > 1:
                raise Refused(f"{name} is in the game twice.")
        return True

    def _has_result(self, cells: Cells) -> bool:
        places = self.table.places("result", "score", "score1", "score2")
        return not all(is_unplayed(cells[place]) for place in places)
