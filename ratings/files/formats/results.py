"""A file of results as games, oldest first."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import chain, pairwise, starmap
from operator import attrgetter, le

from ratings.errors import Refused
from ratings.files.formats.cells import seems_a_date
from ratings.files.formats.chronology import Chronology
from ratings.files.formats.dates import Reading, read_dates
from ratings.files.formats.entries import Entries, EntryReader, Findings
from ratings.files.formats.games import GameRow, Games
from ratings.files.formats.layouts import RESULTS
from ratings.files.formats.member_layouts import MEMBERS
from ratings.files.formats.options import (
    BadRow,
    BadRows,
    Column,
    NeedsOption,
    ReadOptions,
    Sheet,
    quoted,
)
from ratings.files.formats.sheets import check_one_history, name_the_sheet, sheet_notes
from ratings.files.formats.source import open_file
from ratings.files.formats.tables import FileTable, find_tables, table_notes
from ratings.translation import gettext as _


@dataclass(frozen=True)
class ResultsFile:
    games: Games
    has_dates: bool
    fixtures: int
    bad_rows: list[BadRow]
    notes: list[str]
    columns: list[Column]
    sheets: list[Sheet] = field(default_factory=list)
    unplayed: list[GameRow] = field(default_factory=list)  # marked as no game; without a result

    @property
    def doubles(self) -> int:
        return sum(map(len, self.games.sides1)) - len(self.games)

    @cached_property
    def names(self) -> list[str]:
        """Everyone who plays, in order of first game. A name has one spelling throughout."""
        sides = chain.from_iterable(zip(self.games.sides1, self.games.sides2, strict=True))
        return list(dict.fromkeys(chain.from_iterable(sides)))


def read_results(data: bytes, filename: str, options: ReadOptions, today: date) -> ResultsFile:
    source = open_file(data, filename, options)
    tables, notes = find_tables(source, options, RESULTS, MEMBERS)
    chosen = [table for table in tables if table.is_chosen]
    columns, findings = chosen[0].columns(), Findings()
    sheets: list[Sheet] = []
    try:
        found = {table.sheet: EntryReader(table, options, findings).read() for table in chosen}
        sheets = [_sheet(table, found, options) for table in tables if table.sheet]
        name_notes = source.notes_on(findings.spellings.values())
        has_dates = any(any(each.dates) for each in found.values())
        undated = 0 if has_dates else sum(len(each.games) for each in found.values())
        _check_undated(options, today, undated, chosen)
        readings = read_dates(findings.dates, options.date_order, today.year)
        games, periods = Games(), []
        unplayed: list[GameRow] = []
        for entries in found.values():
            chronology = Chronology(entries, readings, options, today, findings.bad_rows)
            order = chronology.put_in_order()
            unplayed += chronology.unplayed()
            games.extend(entries.games, order)
            if days := games.days[len(games) - len(order) :]:
                periods.append((min(days), max(days)))
            remarks = entries.remarks.notes(str(Reading(options.date)) if options.date else "")
            notes += name_the_sheet([*remarks, *entries.notes], entries.sheet, len(found))
        if not options.sheets:
            check_one_history(sheets, periods)
        places = {name: place for place, name in enumerate(found)}
        bad_rows = sorted(findings.bad_rows, key=lambda row: (places[row.sheet], row.line))
        if bad_rows and not options.skip_bad_rows:
            raise BadRows(bad_rows, columns)
    except NeedsOption as need:
        need.columns, need.sheets = columns, sheets
        raise
    del found, entries, chronology  # Sorting makes a third copy of the games.
    notes += [*sheet_notes(sheets, "results"), *table_notes(chosen), *name_notes]
    return ResultsFile(
        _by_day(games),
        has_dates,
        findings.fixtures,
        bad_rows,
        notes,
        columns,
        sheets,
        sorted(unplayed, key=attrgetter("day")),
    )


def _sheet(table: FileTable, found: dict[str, Entries], options: ReadOptions) -> Sheet:
    if table.is_chosen:
        return Sheet(table.sheet, len(found[table.sheet].games), is_read=True)
    reader = EntryReader(table, replace(options, pairs=bool(options.pairs)), Findings())
    with suppress(Refused):  # What is wrong with a sheet that is left out stops nothing.
        reader.read()
    return Sheet(table.sheet, len(reader.entries.games), is_read=False)


def _by_day(games: Games) -> Games:
    if all(starmap(le, pairwise(games.days))):
        return games
    ordered = Games()
    ordered.extend(games, sorted(range(len(games)), key=games.days.__getitem__))
    return ordered


def _check_undated(
    options: ReadOptions, today: date, undated: int, tables: list[FileTable]
) -> None:
    if options.date and options.date > today:
        message = _("The date given, %(day)s, is in the future.") % {"day": Reading(options.date)}
        raise NeedsOption(message, "date")
    if undated and not options.date:
        raise NeedsOption(_ask_for_date(tables), "date")
    if undated > 1 and options.oldest not in ("first", "last"):
        raise NeedsOption(
            _("The games have no dates of their own. Say whether the oldest comes first or last."),
            "oldest",
        )


def _ask_for_date(tables: list[FileTable]) -> str:
    for line, cells in chain.from_iterable(table.first_rows for table in tables):
        if cell := next(filter(seems_a_date, cells), None):
            return _(
                "%(cell)s, on line %(line)s, looks like a date, but no column is read as each "
                "game’s date. Say which column that is. Or give one date for all the games, and "
                "say which end is the oldest."
            ) % {"cell": quoted(cell), "line": line}
    return _(
        "No dates were found in the file. Give a date for its games, and say which end is the "
        "oldest."
    )
