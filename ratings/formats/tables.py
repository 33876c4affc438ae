"""Finding the table in each sheet of a file: where it starts, and what its columns hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from ratings.errors import Refused
from ratings.formats import delimited, pgn, workbooks
from ratings.formats.delimited import Row
from ratings.formats.options import IGNORED, Column, NeedsOption, ReadOptions, quoted
from ratings.formats.text import decode

Cells = list[str]

_ROWS_LOOKED_AT = 100
_ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 500
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE][+-]\d\d?")
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean):?", re.IGNORECASE)


class Subject(NamedTuple):
    """What a reader knows about its kind of table."""

    name: str
    roles: dict[str, str]
    from_header: Callable[[Cells, list[Cells]], list[str]]
    suggest: Callable[[list[Cells]], list[str]]
    fault: Callable[[list[str]], str | None]
    is_entry: Callable[[Cells, Sequence[str] | None], bool]
    fewest_cells: int


@dataclass
class Table:
    sheet: str
    header: Cells
    roles: list[str]
    top: list[Row]
    rest: Iterator[Row]
    recognised: bool = False

    def rows(self) -> Iterator[Row]:
        return chain(self.top, self.rest)

    def places(self, *roles: str) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    def columns(self) -> list[Column]:
        return [
            Column(
                self.header[place].strip() if self.header else "",
                role,
                tuple(samples([cells for _, cells in self.top], place)[:3]),
            )
            for place, role in enumerate(self.roles)
        ]

    def repeats_header(self, cells: Cells) -> bool:
        return bool(self.header) and all(
            cell.strip().lower() == title.strip().lower()
            for cell, title, role in zip(cells, self.header, self.roles, strict=False)
            if role != IGNORED
        )


def samples(rows: list[Cells], place: int) -> list[str]:
    """The distinct things that a column holds."""
    cells = (row[place].strip() for row in rows if place < len(row))
    return list(dict.fromkeys(cell[:200] for cell in cells if cell))


def filled(cells: Cells) -> Cells:
    return [cell for cell in cells if cell.strip()]


def plain_number(cell: str) -> str:
    """The cell with ordinary digits, and without the exponent of a scientific format."""
    cell = cell.strip().translate(_WIDE_DIGITS)
    if _SCIENTIFIC.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.12g}"
    return cell


def is_total(cells: Cells) -> bool:
    """Whether the row sums up the table above it."""
    label, *figures = filled(cells) or [""]
    return bool(_TOTAL.fullmatch(label.strip())) and not re.search(r"[^\W\d]", "".join(figures))


def find_tables(
    data: bytes, filename: str, options: ReadOptions, subject: Subject
) -> tuple[list[Table], list[str]]:
    """The tables to read, led by the one that `options.columns` describes, and notes on them."""
    given = _given_roles(options.columns) if options.columns else None
    sheets = _sheets(data, filename, options.encoding)
    found = [_locate(name, rows, given, options.header, subject) for name, rows in sheets]
    tables = [table for table in found if table.top or table.header]
    if not tables:
        raise Refused(f"The file holds no table of {subject.name}.")
    lead = max(tables, key=lambda table: (table.recognised, _has_entries(table, given, subject)))
    if given:
        alike = [table for table in tables if table is lead or _alike(table, lead, given, subject)]
        for table in alike:
            _assign(table, given, subject)
    elif not lead.recognised:
        raise _ask_for_columns(lead, subject)
    read = [table for table in tables if table.recognised]
    notes = [
        f"The sheet {quoted(table.sheet)} was not read: no columns of {subject.name} were found."
        for table in found
        if not table.recognised
    ]
    return sorted(read, key=lambda table: table is not lead), notes


def _sheets(data: bytes, filename: str, encoding: str | None) -> list[tuple[str, Iterator[Row]]]:
    if workbooks.is_workbook(data):
        return workbooks.read_workbook(data)
    text = decode(data, encoding)
    return [("", pgn.read_rows(text) if pgn.is_pgn(text, filename) else delimited.read_rows(text))]


def _given_roles(columns: Sequence[str]) -> list[str]:
    return ["".join(role.lower().split()) or IGNORED for role in columns]


def _locate(
    sheet: str, rows: Iterator[Row], given: list[str] | None, header: bool | None, subject: Subject
) -> Table:
    lively = ((line, cells[:_MOST_COLUMNS]) for line, cells in rows if "".join(cells).strip())
    top = list(islice(lively, _ROWS_LOOKED_AT))
    body = [cells for _, cells in top]
    for index, cells in enumerate(body[:_ROWS_ABOVE_HEADER] if header is not False else []):
        roles = subject.from_header(cells, body[index + 1 :])
        if not subject.fault(roles) and not _is_title(cells, body[index + 1 :], subject):
            return Table(sheet, cells, roles, top[index + 1 :], rows, recognised=True)
    wide = [index for index, cells in enumerate(body) if len(filled(cells)) >= subject.fewest_cells]
    if not wide:
        return Table(sheet, [], [], [], rows)
    start = _first_entry(body, wide, given, subject)
    above = [index for index in wide if index < start]
    if header is False:
        start, above = wide[0], []
    elif header and not above:
        start, above = start + 1, [start]
    titles = body[above[-1]] if above else []
    width = max(map(len, [titles, *body[start:]]))
    titles = titles and titles + [""] * (width - len(titles))
    return Table(sheet, titles, [IGNORED] * width, top[start:], rows)


def _is_title(cells: Cells, below: list[Cells], subject: Subject) -> bool:
    """A lone word such as “Members” would pass for a header, were there not a fuller one below."""
    return len(filled(cells)) == 1 and any(
        not subject.fault(subject.from_header(row, [])) and filled(row) != filled(cells)
        for row in below[:5]
    )


def _first_entry(
    body: list[Cells], wide: list[int], given: list[str] | None, subject: Subject
) -> int:
    """Below a header that is not understood, or at the top if there seems to be none."""
    for index in wide[:5]:
        if subject.is_entry(body[index], given):
            return index
    known = set(subject.from_header(body[wide[0]], [])) - {IGNORED}
    return wide[0] + bool(known)


def _has_entries(table: Table, given: list[str] | None, subject: Subject) -> bool:
    return any(subject.is_entry(cells, given) for _, cells in table.top)


def _alike(table: Table, lead: Table, given: list[str], subject: Subject) -> bool:
    if table.header:
        return filled(table.header) == filled(lead.header)
    return len(table.roles) == len(lead.roles) and _has_entries(table, given, subject)


def _assign(table: Table, given: list[str], subject: Subject) -> None:
    width = len(table.roles)
    table.roles = [role if role in subject.roles else IGNORED for role in given[:width]]
    table.roles += [IGNORED] * (width - len(given))
    if unknown := [role for role in given if role not in subject.roles]:
        fault = f"{quoted(unknown[0])} is not a role. Choose from: {', '.join(subject.roles)}."
    elif set(given[width:]) - {IGNORED}:
        fault = f"{len(given)} columns were named, but the file has only {width}."
    else:
        fault = subject.fault(table.roles) or ""
    if fault:
        raise NeedsOption(fault, "columns", table.columns())
    table.recognised = True


def _ask_for_columns(table: Table, subject: Subject) -> NeedsOption:
    body = [cells + [""] * (len(table.roles) - len(cells)) for _, cells in table.top]
    if table.header:
        table.roles = subject.from_header(table.header, body)
        titles = ", ".join(map(quoted, filled(table.header)[:12]))
        message = f"The header ({titles}) is not understood. {subject.fault(table.roles) or ''}"
    else:
        table.roles = subject.suggest(body)
        message = "The file has no header that names its columns."
    message = f"{message.strip()} Say what each column holds"
    guess = "" if subject.fault(table.roles) else f"; they look like {','.join(table.roles)}"
    return NeedsOption(f"{message}{guess}.", "columns", table.columns())
