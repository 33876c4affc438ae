"""A file of results as games, oldest first."""

from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter

from ratings.figures import count
from ratings.formats.chronology import Calendar
from ratings.formats.dates import settle_dates
from ratings.formats.entries import EntryReader, Findings
from ratings.formats.games import Game
from ratings.formats.layouts import RESULTS
from ratings.formats.options import (
    BadRow,
    BadRows,
    Column,
    NeedsOption,
    ReadOptions,
    Sheet,
    quoted,
)
from ratings.formats.tables import find_tables
from ratings.formats.text import garbled


@dataclass(frozen=True)
class ResultsFile:
    games: list[Game]
    has_dates: bool
    fixtures: int
    bad_rows: list[BadRow]
    notes: list[str]
    columns: list[Column]
    sheets: list[Sheet] = field(default_factory=list)
    encoding: str = ""
    has_surnames_first: bool = False

    @property
    def doubles(self) -> int:
        return sum(len(game.side1) > 1 for game in self.games)

    def other_spellings(self, name: str) -> list[str]:
        """What the club may call someone whom it does not know by this name, likeliest first."""
        last, _, first = name.partition(",")
        turned = [f"{first.strip()} {last.strip()}"] if first and self.has_surnames_first else []
        return turned + garbled(name, self.encoding)

    @property
    def names(self) -> list[str]:
        """Everyone who plays, in order of first game. A name has one spelling throughout."""
        sides = dict.fromkeys(side for game in self.games for side in (game.side1, game.side2))
        return list(dict.fromkeys(name for side in sides for name in side))


def read_results(data: bytes, filename: str, options: ReadOptions, today: date) -> ResultsFile:
    tables, notes = find_tables(data, filename, options, RESULTS)
    columns, findings = tables[0].columns(), Findings(options.bye_is_a_name)
    sheets = [(table.sheet, EntryReader(table, findings).read()) for table in tables]
    has_dates = any(entry[1].strip() for _, entries in sheets for entry in entries)
    try:
        _check_undated(options, today, 0 if has_dates else sum(len(rows) for _, rows in sheets))
        readings = settle_dates(findings.dates, options.date_order, today.year)
    except NeedsOption as need:
        need.columns = columns
        raise
    games: list[Game] = []
    for sheet, entries in sheets:
        calendar = Calendar(sheet, readings, options, today)
        games += calendar.games(entries)
        findings.bad_rows += calendar.bad_rows
        notes += [
            f"Sheet {quoted(sheet)}: {note}" if sheets[1:] else note for note in calendar.notes
        ]
    games.sort(key=attrgetter("day"))
    order = {table.sheet: index for index, table in enumerate(tables)}
    bad_rows = sorted(findings.bad_rows, key=lambda row: (order[row.sheet], row.line))
    if bad_rows and not options.skip_bad_rows:
        raise BadRows(bad_rows, columns)
    return ResultsFile(
        games, has_dates, findings.fixtures, bad_rows, notes + _passed_over(findings), columns
    )


def _check_undated(options: ReadOptions, today: date, undated: int) -> None:
    if options.date and options.date > today:
        raise NeedsOption(f"The date given, {options.date}, is in the future.", "date")
    if undated and not options.date:
        raise NeedsOption(
            "The file has no dates. Give a date for its games, and say which end is the oldest.",
            "date",
        )
    if undated > 1 and options.oldest not in ("first", "last"):
        raise NeedsOption(
            "The file has no dates. Say whether its oldest game comes first or last.", "oldest"
        )


def _passed_over(findings: Findings) -> list[str]:
    notes = [f"Left out {count(findings.byes, 'bye')}."] if findings.byes else []
    if lines := findings.headings:
        listed = ", ".join(map(str, lines[:10])) + ("…" if lines[10:] else "")
        notes.append(
            f"Left out {count(len(lines), 'line')} holding a heading or a total: {listed}."
        )
    return notes
