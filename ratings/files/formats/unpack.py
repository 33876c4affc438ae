"""A program that turns the workbook on its standard input into JSON: each sheet as CSV.

A hidden sheet is null.

It runs as a process of its own because calamine aborts, beyond the reach of `except`, when a
damaged or sparse sheet asks for more memory than there is.
"""

import contextlib
import csv
import io
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_MEMORY = 700 * 1024 * 1024
MAX_CELLS = 20_000_000
TOO_LARGE, LOCKED = 3, 4


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(getattr(cell, "value", cell))


def _rows(sheet: "CalamineSheet", merged: bool) -> Iterator[list[str]]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A date merged down the side of an evening's games belongs to each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merged else ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return ([_text(cell) for cell in row] for row in rows)


def _sheets(data: bytes, max_text: int) -> Iterator[tuple[str, str | None]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    merged = b"META-INF/manifest.xml" not in data  # calamine cannot give an ODS file's merges.
    cells = size = 0
    for entry in book.sheets_metadata:
        if entry.visible != SheetVisibleEnum.Visible:
            yield entry.name, None
            continue
        table = io.StringIO()
        if entry.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(entry.name, load_merged_cells=merged)
            bottom, right = sheet.end or (0, 0)
            cells += (bottom + 1) * (right + 1)
            if cells > MAX_CELLS:
                sys.exit(TOO_LARGE)
            writer = csv.writer(table)
            for row in _rows(sheet, merged):
                size += writer.writerow(row if any(row) else ())
                if size > max_text:
                    sys.exit(TOO_LARGE)
        yield entry.name, table.getvalue()


def main() -> None:
    from python_calamine import PasswordError

    # Windows has no such limits, and macOS may decline them.
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        sheets = list(_sheets(sys.stdin.buffer.read(), max_text=int(sys.argv[1])))
    except PasswordError:
        sys.exit(LOCKED)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main()
