"""Who is on each side of a row's game, and which side a winner's cell names."""

import re
from collections import Counter
from functools import lru_cache

from ratings.errors import Refused
from ratings.files.formats import words
from ratings.files.formats.cells import filled
from ratings.files.formats.games import Side
from ratings.files.formats.layouts import EXPORT_ROLES
from ratings.files.formats.marks import NOBODY, split_mark
from ratings.files.formats.options import NeedsOption, ReadOptions, quoted
from ratings.files.formats.scores import is_unplayed, read_outcome
from ratings.files.formats.tables import FileTable
from ratings.names import key, tidy
from ratings.translation import gettext as _

BYE: Side = ("",)

Written = str | tuple[str, ...]

_AND = re.compile(r"[&/+;]| and ", re.IGNORECASE)
_OTHER_AND = re.compile(r" (?:und|et|y|e|en|i|och|og|и) ")
_COMMA = re.compile(",")
_ANY_SEPARATOR = re.compile(r"[&/+;,]| and ", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_SIDE_TITLES = {
    1.0: f"{words.WHITE}|{words.HOME}|(?:{words.PERSON}|{words.TEAM})?1",
    0.0: f"{words.BLACK}|{words.AWAY}|(?:{words.PERSON}|{words.TEAM})?2",
}


class SideReader:
    """`spellings` gathers the first spelling of each name in a file, by its key."""

    def __init__(self, table: FileTable, options: ReadOptions, spellings: dict[str, str]) -> None:
        self.table, self.options, self.spellings = table, options, spellings
        self.roles = ("player1", "player2") if "player1" in table.roles else ("winner", "loser")
        self.notes: list[str] = []
        self.separator = self._find_separator()
        self.side = lru_cache(100_000)(self._side)
        self._winner = lru_cache(100_000)(self._read_winner)

    def _find_separator(self) -> re.Pattern[str] | None:
        """What joins two names in a cell. Chosen per table, as “Rook and Pawn” may be one name."""
        table, pairs = self.table, self.options.pairs
        if len(table.places(*self.roles)) > 2 or pairs is False:
            return None
        if not pairs and EXPORT_ROLES.issubset(table.roles):
            return None
        rows = [row for row in zip(*map(table.sample, self.roles), strict=True) if all(row)]
        for separator in (_AND, _OTHER_AND, _COMMA):
            paired = [row for row in rows if all(map(separator.search, row))]
            if len(paired) > len(rows) / 2:
                cells = list(dict.fromkeys(cell for row in paired for cell in row))
                if separator is _COMMA and not (pairs or self._commas_separate_players(cells)):
                    note = _("A name such as %(cell)s is read as one player.")
                    self.notes.append(note % {"cell": quoted(cells[0])})
                    return None
                note = _("A side such as %(cell)s is read as two players.")
                self.notes.append(note % {"cell": quoted(cells[0])})
                return separator
        return _ANY_SEPARATOR if pairs else None

    def _commas_separate_players(self, cells: list[str]) -> bool:
        """As in “Ann,Bo”, but not in “Archer, Ann”."""
        if self.table.has_title(f"{words.TEAM}|winners|losers"):
            return True
        if self.table.has_title(words.WHITE):
            return False
        parts = [[part.strip().lower() for part in cell.split(",")] for cell in cells]
        times = Counter(part for each in parts for part in each)
        mixing = sum(any(times[part] > 1 for part in each) for each in parts)
        full_names = sum(all(" " in part for part in each) for each in parts)
        unspaced = sum(", " not in cell for cell in cells)
        if max(mixing, full_names, unspaced) > len(cells) / 2:
            raise NeedsOption(
                _(
                    "%(cell)s may be a pair of players, or one with the surname first. "
                    "Say whether each side is a pair."
                )
                % {"cell": quoted(cells[0])},
                "pairs",
            )
        return False

    def _side(self, written: Written, is_game: bool = False) -> Side:
        if isinstance(written, str):
            written = tuple(self.separator.split(written)) if self.separator else (written,)
        names = []
        for cell in filled(list(written)):
            if _SHEET_ERROR.fullmatch(cell.strip()):
                raise Refused(
                    _("%(cell)s is a spreadsheet's error, not a name.") % {"cell": quoted(cell)}
                )
            name = tidy(cell)
            is_bye = (name_key := key(name)) == "bye" and not self.options.bye_is_a_name
            if (is_bye or name.lower() in NOBODY) and not is_game:
                return BYE
            names.append(self.spellings.setdefault(name_key, name))
        return tuple(names)

    def winner(self, written: Written, one: Written, two: Written) -> tuple[float | None, str]:
        """Side 1's points, if the winner's cell tells, and any mark in that cell."""
        text = written if isinstance(written, str) else "&".join(filled(list(written)))
        named, points = self._winner(text)
        if not named and key(text) not in self.spellings:
            return None, ""
        side1, side2 = self.side(one), self.side(two)
        winners = set(map(self.spellings.get, named or [key(text)]))
        if winners.issubset(side1) or winners.issubset(side2):
            return float(winners.issubset(side1)), ""
        if points is not None or not named:
            return points, ""
        rest, mark = split_mark(text[:200])
        if not mark:
            raise Refused(_("The winner, %(cell)s, is neither player.") % {"cell": quoted(text)})
        return self.winner(rest, one, two)[0], mark

    def _read_winner(self, text: str) -> tuple[list[str], float | None]:
        """The keys of the names in a winner's cell, and side 1's points if it holds no name."""
        if is_unplayed(text):
            return [], None
        separator = _AND if len(self.table.places("player1")) > 1 else self.separator
        names = [key(name) for name in (separator.split(text) if separator else [text])]
        for points, pattern in _SIDE_TITLES.items():
            if re.fullmatch(pattern, words.fold(text[:60])):
                return names, points
        return names, 0.5 if read_outcome(text).points == 0.5 else None
