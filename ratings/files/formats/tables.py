"""Finding the table in each sheet of a file: where it starts, and what its columns hold."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from ratings.errors import Refused
from ratings.files.formats.cells import Cells, filled, samples
from ratings.files.formats.delimited import Row
from ratings.files.formats.options import (
    IGNORED,
    Column,
    NeedsOption,
    ReadOptions,
    SubjectName,
    WrongSubject,
    quoted,
)
from ratings.files.formats.source import OpenFile
from ratings.files.formats.words import fold
from ratings.translation import gettext as _
from ratings.translation import ngettext

_SAMPLE_ROWS = 100
_MAX_ROWS_ABOVE_HEADER = 30
_MAX_COLUMNS = 500


class Subject(NamedTuple):
    """What a reader knows about its kind of table."""

    name: SubjectName
    roles: Collection[str]
    from_header: Callable[[Cells, list[Cells]], list[str]]
    suggest: Callable[[list[Cells]], list[str]]
    error: Callable[[list[str]], str | None]
    is_entry: Callable[[Cells, Sequence[str] | None], bool]
    is_evident: Callable[[list[str]], bool]  # whether a header's roles can mean nothing else
    min_cells: int
    # Messages, translated where they are used.
    no_table: str
    sheet_not_read: str
    file_looks_like: str


@dataclass
class FileTable:
    sheet: str
    header: Cells
    roles: list[str]
    top: list[Row]
    rest: Iterator[Row]
    recognised: bool = False
    is_chosen: bool = True
    first_rows: list[Row] = field(default_factory=list)  # with the header and what is above it

    def rows(self) -> Iterator[Row]:
        return chain(self.top, self.rest)

    def places(self, *roles: str) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    def sample(self, role: str) -> list[str]:
        """The first column in that role, one cell for each of the top rows."""
        return [
            cells[place].strip()[:200] if place < len(cells) else ""
            for place in self.places(role)[:1]
            for _line, cells in self.top
        ]

    def has_title(self, pattern: str) -> bool:
        """Whether the header of a column in use begins so."""
        titles = zip(self.header, self.roles, strict=False)
        return any(role != IGNORED and re.match(pattern, fold(cell[:60])) for cell, role in titles)

    def columns(self) -> list[Column]:
        return [
            Column(
                self.header[place].strip() if self.header else "",
                role,
                tuple(samples([cells for _line, cells in self.top], place)[:3]),
            )
            for place, role in enumerate(self.roles)
        ]

    def repeats_header(self, cells: Cells) -> bool:
        return bool(self.header) and all(
            cell.strip().lower() == title.strip().lower()
            for cell, title, role in zip(cells, self.header, self.roles, strict=False)
            if role != IGNORED
        )


def find_tables(
    source: OpenFile, options: ReadOptions, subject: Subject, other: Subject
) -> tuple[list[FileTable], list[str]]:
    """The tables of that subject, led by the one that `options.columns` describes, and notes."""
    given = _given_roles(options.columns) if options.columns else None
    found = [_locate(name, rows, given, options.header, subject) for name, rows in source.sheets]
    _choose(found, options.sheets)
    tables = [table for table in found if table.top or table.header]
    chosen = [table for table in tables if table.is_chosen]
    if not (given and chosen) and not any(table.recognised for table in chosen):
        _check_subject([table for table in found if table.is_chosen], chosen, other)
    if not chosen:
        raise Refused(" ".join([_(subject.no_table), *source.notes]))
    lead = max(chosen, key=lambda table: (table.recognised, _has_entries(table, given, subject)))
    if given:
        alike = [table for table in tables if table is lead or _alike(table, lead, given, subject)]
        for table in alike:
            _assign(table, given, subject)
    elif not lead.recognised:
        raise _ask_for_columns(lead, subject)
    read = [table for table in tables if table.recognised]
    notes = [
        _(subject.sheet_not_read) % {"sheet": quoted(table.sheet)}
        for table in found
        if not table.recognised
    ]
    if given:
        read.sort(key=lambda table: table is not lead and table.is_chosen)
    return read, notes + source.notes


def table_notes(tables: list[FileTable]) -> list[str]:
    """What was skipped: columns that hold something, and rows above the first one read."""
    notes, ignored = [], []
    for table in tables:
        ignored += [
            quoted(column.header) if column.header else _("column %(number)s") % {"number": number}
            for number, column in enumerate(table.columns(), 1)
            if column.role == IGNORED and (column.header or column.samples)
        ]
        above = table.first_rows[: len(table.first_rows) - len(table.top) - bool(table.header)]
        if above:
            notes.append(_note_on_lines_above(table.sheet, [line for line, _cells in above]))
    if ignored:
        columns = ", ".join(dict.fromkeys(ignored))
        notes.append(_("Columns not used: %(columns)s.") % {"columns": columns})
    return notes


def _note_on_lines_above(sheet: str, lines: list[int]) -> str:
    if sheet:
        note = ngettext(
            "Left out what is above the table of sheet %(sheet)s (line %(lines)s).",
            "Left out what is above the table of sheet %(sheet)s (lines %(lines)s).",
            len(lines),
        )
    else:
        note = ngettext(
            "Left out what is above the table (line %(lines)s).",
            "Left out what is above the table (lines %(lines)s).",
            len(lines),
        )
    return note % {"sheet": quoted(sheet), "lines": ", ".join(map(str, lines))}


def _choose(tables: list[FileTable], names: Sequence[str] | None) -> None:
    known = {table.sheet.strip().casefold(): table for table in tables if table.sheet}
    if not names:
        return
    for table in tables:
        table.is_chosen = False
    for name in names:
        if not (named := known.get(name.strip().casefold())):
            sheets = ", ".join(quoted(table.sheet) for table in known.values())
            message = (
                _("There is no visible sheet called %(sheet)s. Choose from: %(sheets)s.")
                if known
                else _("There is no visible sheet called %(sheet)s. Only a workbook has sheets.")
            )
            raise NeedsOption(message % {"sheet": quoted(name), "sheets": sheets}, "sheets")
        named.is_chosen = True


def _check_subject(tables: list[FileTable], with_rows: list[FileTable], other: Subject) -> None:
    for table in tables:
        body = [cells for _line, cells in table.first_rows]
        widest = max((len(filled(cells)) for cells in body), default=0)
        for index, cells in enumerate(body[:_MAX_ROWS_ABOVE_HEADER]):
            is_title = len(filled(cells)) == 1 < widest
            if not is_title and other.is_evident(other.from_header(cells, body[index + 1 :])):
                columns = with_rows[0].columns() if with_rows else []
                raise WrongSubject(_(other.file_looks_like), other.name, columns)


def _given_roles(columns: Sequence[str]) -> list[str]:
    return ["".join(role.lower().split()) or IGNORED for role in columns]


def _locate(
    sheet: str, rows: Iterator[Row], given: list[str] | None, header: bool | None, subject: Subject
) -> FileTable:
    non_empty = ((line, cells[:_MAX_COLUMNS]) for line, cells in rows if "".join(cells).strip())
    top = list(islice(non_empty, _SAMPLE_ROWS))
    body = [cells for _line, cells in top]
    for index, cells in enumerate(body[:_MAX_ROWS_ABOVE_HEADER] if header is not False else []):
        roles = subject.from_header(cells, body[index + 1 :])
        if not subject.error(roles) and not _is_title(cells, body[index + 1 :], subject):
            return FileTable(
                sheet, cells, roles, top[index + 1 :], rows, recognised=True, first_rows=top
            )
    wide = [index for index, cells in enumerate(body) if len(filled(cells)) >= subject.min_cells]
    if not wide:
        return FileTable(sheet, [], [], [], rows, first_rows=top)
    start = _first_entry(body, wide, given, subject)
    above = [index for index in wide if index < start]
    if header is False:
        start, above = wide[0], []
    elif header and not above:
        start, above = start + 1, [start]
    titles = body[above[-1]] if above else []
    width = max(map(len, [titles, *body[start:]]))
    titles = titles and titles + [""] * (width - len(titles))
    return FileTable(sheet, titles, [IGNORED] * width, top[start:], rows, first_rows=top)


def _is_title(cells: Cells, below: list[Cells], subject: Subject) -> bool:
    """A lone word such as “Members” would pass for a header, were there not a fuller one below."""
    return len(filled(cells)) == 1 and any(
        not subject.error(subject.from_header(row, [])) and filled(row) != filled(cells)
        for row in below[:5]
    )


def _first_entry(
    body: list[Cells], wide: list[int], given: list[str] | None, subject: Subject
) -> int:
    """Below a header that is not understood, or at the top if there seems to be none."""
    for index in wide[:5]:
        cells, below = body[index], body[index + 1 :]
        if subject.is_entry(cells, given) and (given or not _is_header(cells, below, subject)):
            return index
    known = set(subject.from_header(body[wide[0]], [])) - {IGNORED}
    return wide[0] + bool(known)


def _is_header(cells: Cells, below: list[Cells], subject: Subject) -> bool:
    """A header may hold a number, but more often it has words where its column has figures."""
    balance = 0
    for place, cell in enumerate(cells):
        column = samples(below, place)
        if cell.strip() and column and not any(each[0].isalpha() for each in column):
            balance += 1 if cell.strip()[0].isalpha() else -1
    has_figures = any(cell.strip()[:1].isdigit() for cell in cells)
    known = set(subject.from_header(cells, below)) - {IGNORED}
    return (has_figures and balance > 0) or (len(known) > 2 and balance >= 0)


def _has_entries(table: FileTable, given: list[str] | None, subject: Subject) -> bool:
    return any(subject.is_entry(cells, given) for _line, cells in table.top)


def _alike(table: FileTable, lead: FileTable, given: list[str], subject: Subject) -> bool:
    if table.header:
        return filled(table.header) == filled(lead.header)
    return len(table.roles) == len(lead.roles) and _has_entries(table, given, subject)


def _assign(table: FileTable, given: list[str], subject: Subject) -> None:
    width = len(table.roles)
    table.roles = [role if role in subject.roles else IGNORED for role in given[:width]]
    table.roles += [IGNORED] * (width - len(given))
    if unknown := [role for role in given if role not in subject.roles]:
        error = _("%(role)s is not a role. Choose from: %(roles)s.") % {
            "role": quoted(unknown[0]),
            "roles": ", ".join(subject.roles),
        }
    elif set(given[width:]) - {IGNORED}:
        error = ngettext(
            "%(count)s column was named, but the file has only %(width)s.",
            "%(count)s columns were named, but the file has only %(width)s.",
            len(given),
        ) % {"count": len(given), "width": width}
    else:
        error = subject.error(table.roles) or ""
    if error:
        raise NeedsOption(error, "columns", table.columns())
    table.recognised = True


def _ask_for_columns(table: FileTable, subject: Subject) -> NeedsOption:
    body = [cells + [""] * (len(table.roles) - len(cells)) for _line, cells in table.top]
    if table.header:
        table.roles = subject.from_header(table.header, body)
        titles = ", ".join(map(quoted, filled(table.header)[:12]))
        cause = _("The header (%(titles)s) is not understood.") % {"titles": titles}
        sentences = [cause, subject.error(table.roles)]
    else:
        table.roles = subject.suggest(body)
        sentences = [_("The file has no header that names its columns.")]
    if subject.error(table.roles):
        sentences.append(_("Say what each column holds."))
    else:
        advice = _("Say what each column holds; they look like %(roles)s.")
        sentences.append(advice % {"roles": ",".join(table.roles)})
    return NeedsOption(" ".join(filter(None, sentences)), "columns", table.columns())
