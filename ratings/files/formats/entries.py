"""The rows of one table of results as games, all but their dates.

A club's file says the same few things many times over, so each distinct cell is read only once.
"""

from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import Any

from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.formats import remarks, spills
from ratings.files.formats.cells import Cells, filled, is_total
from ratings.files.formats.dates import split_time
from ratings.files.formats.games import Games, Side
from ratings.files.formats.marks import mark_of
from ratings.files.formats.options import BadRow, NeedsOption, ReadOptions, add_bad_row
from ratings.files.formats.remarks import Remark, Remarks
from ratings.files.formats.scores import is_unplayed
from ratings.files.formats.sides import BYE, SideReader, Written
from ratings.files.formats.tables import FileTable
from ratings.files.formats.text import check_names
from ratings.files.formats.verdicts import VerdictReader
from ratings.names import key
from ratings.translation import gettext as _

MAX_DATES = 100_000


@dataclass
class Findings:
    """What the tables of one file share, and all that they hold besides games."""

    spellings: dict[str, str] = field(default_factory=dict)
    dates: dict[str, str] = field(default_factory=dict)
    bad_rows: list[BadRow] = field(default_factory=list)
    fixtures: int = 0


@dataclass
class Entries:
    """A table's games without their days, and beside each its date as written and its time."""

    sheet: str
    games: Games = field(default_factory=Games)
    dates: list[str] = field(default_factory=list)
    times: "array[int]" = field(default_factory=lambda: array("i"))
    unplayed: list[tuple[int, str, Side, Side]] = field(default_factory=list)
    remarks: Remarks = field(default_factory=Remarks)
    notes: list[str] = field(default_factory=list)


class EntryReader:
    def __init__(self, table: FileTable, options: ReadOptions, findings: Findings) -> None:
        self.table, self.findings = table, findings
        self.sides = SideReader(table, options, findings.spellings)
        self.entries = Entries(table.sheet, notes=self.sides.notes)
        self.remark = self.entries.remarks.add

    def read(self) -> Entries:
        table, entries, games = self.table, self.entries, self.entries.games
        verdicts, side, remark = VerdictReader(table), self.sides.side, self.remark
        verdict_of, outcome = verdicts.read, verdicts.cells
        date_and_time = lru_cache(20_000)(self._date_and_time)
        one, two, day, note_of = map(self._getter, (*self.sides.roles, "date", "note"))
        has_winner = verdicts.has_players and "winner" in table.roles
        winner = self._getter("winner") if has_winner else None
        width, (first, second) = len(table.roles), map(self._place, self.sides.roles)
        title = table.header[first].strip().lower() if table.header else None
        before_note = self._place("note") - 1
        may_spill = before_note in table.places("result", "score")
        spellings = self.findings.spellings
        for line, cells in table.rows():
            check_names(len(spellings))
            try:
                if len(cells) != width:
                    cells = self._fitted(line, cells)
                cells.append("")  # Stands in for every column that the table lacks.
                if cells[first].strip().lower() == title and table.repeats_header(cells):
                    continue
                written, time = date_and_time(day(cells))
                note = note_of(cells).strip()
                if note and may_spill:
                    spills.check_next_cell(cells[before_note], note)
                named, mark = None, ""
                if winner:
                    named, mark = self.sides.winner(winner(cells), one(cells), two(cells))
                verdict = verdict_of(outcome(cells), named, mark or (note and mark_of(note)))
                if verdict.points is None:
                    self._skip(line, cells, verdict.remark)
                    if verdict.remark:
                        self._keep_unplayed(line, written, one(cells), two(cells))
                    continue
                if not (cells[first] and cells[second]) and self._is_heading(cells):
                    remark(remarks.totals, line)
                    continue
                side1, side2 = side(one(cells)), side(two(cells))
                is_singles = len(side1) == 1 == len(side2) and BYE != side1 != side2 != BYE
                if not is_singles and cells[self._place("kind")].strip():
                    # A row that states its kind, as our exports do, is a game and no bye.
                    side1, side2 = side(one(cells), True), side(two(cells), True)
                if not (is_singles or self._is_game(line, cells, side1, side2)):
                    continue
            except NeedsOption:
                raise
            except Refused as cause:
                if self._is_heading(cells):
                    remark(remarks.totals, line)
                else:
                    add_bad_row(self.findings.bad_rows, BadRow(line, str(cause), table.sheet))
                continue
            entries.dates.append(written)
            entries.times.append(time)
            games.lines.append(line)
            games.sides1.append(side1)
            games.sides2.append(side2)
            games.verdicts.append(verdict)
            games.notes.append(note)
            if verdict.remark:
                remark(verdict.remark, line)
        check_names(len(spellings))
        verdicts.scorelines.settle(games.verdicts)
        return entries

    def _place(self, role: str) -> int:
        return (self.table.places(role) or [-1])[0]

    def _getter(self, role: str) -> Callable[[Cells], Any]:
        return itemgetter(*self.table.places(role) or [-1])

    def _date_and_time(self, text: str) -> tuple[str, int]:
        day, time = split_time(text)
        if len(self.findings.dates) > MAX_DATES:
            message = _(
                "The column of dates holds more than %(limit)s different things. "
                "Say what each column holds."
            )
            raise NeedsOption(message % {"limit": grouped(MAX_DATES)}, "columns")
        return self.findings.dates.setdefault(day, day), time

    def _fitted(self, line: int, cells: Cells) -> Cells:
        cells, was_joined = spills.fitted(cells, self.table.roles)
        if was_joined:
            self.remark(remarks.joined_scores, line)
        return cells

    def _is_heading(self, cells: Cells) -> bool:
        """A line such as “Round 2” between the games, or a total below them."""
        if is_total(cells):
            return True
        texts = filled(cells)
        return len(texts) == 1 and key(texts[0][:200]) not in self.findings.spellings

    def _skip(self, line: int, cells: Cells, remark: Remark | None = None) -> None:
        if len(filled(cells)) == 1:
            self.remark(remarks.totals, line)
        elif remark:
            self.remark(remark, line)
        elif any(cells[place].strip() for place in self.table.places(*self.sides.roles)):
            self.findings.fixtures += 1

    def _keep_unplayed(self, line: int, day: str, one: Written, two: Written) -> None:
        with suppress(Refused):
            side1, side2 = self.sides.side(one), self.sides.side(two)
            if 0 < len(side1) == len(side2) <= 2 and BYE not in (side1, side2):
                self.entries.unplayed.append((line, day, side1, side2))

    def _is_game(self, line: int, cells: Cells, side1: Side, side2: Side) -> bool:
        if BYE in (side1, side2):
            self.remark(remarks.byes, line)
            return False
        if not side1 and not side2 and not self._has_result(cells):
            self._skip(line, cells)
            return False
        if len(side1) != len(side2) or not side1:
            raise Refused(_("A player's name is missing."))
        if len(side1) > 2:
            raise Refused(_("A side has more than two players."))
        for name in (players := side1 + side2):
            if players.count(name) > 1:
                raise Refused(_("%(name)s is in the game twice.") % {"name": name})
        return True

    def _has_result(self, cells: Cells) -> bool:
        places = self.table.places("result", "score", "score1", "score2", "set")
        return not all(is_unplayed(cells[place]) for place in places)
