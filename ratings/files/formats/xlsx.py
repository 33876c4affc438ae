"""A table as an XLSX workbook of one sheet."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain
from tempfile import TemporaryDirectory
from typing import IO, Any

Cell = str | int | float | date | None

_FIRST_DAY = date(1900, 3, 1)  # Spreadsheets disagree on any earlier date.
_DATE_FORMAT = 14  # whichever the reader's computer uses


def write_xlsx(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # In constant-memory mode each row goes to a temporary file, which a failure would leave there.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder})
        _fill(book, header, rows)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk


def _fill(book: Any, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(header) - 1, 18)
    # The text format keeps 1-0 and =A1 as they are even after someone edits the cell.
    as_text = book.add_format({"num_format": "@"})
    as_date = book.add_format({"num_format": _DATE_FORMAT})
    as_decimal = book.add_format({"num_format": "0.00"})  # The cell still holds every digit.
    for line, row in enumerate(chain([header], rows)):
        for column, cell in enumerate(row):
            if isinstance(cell, date) and cell >= _FIRST_DAY:
                sheet.write_datetime(line, column, cell, as_date)
            elif isinstance(cell, int | float):
                sheet.write_number(
                    line, column, cell, as_decimal if isinstance(cell, float) else None
                )
            elif cell:
                text = str(cell)
                # The library takes <r>…</r> for ready-made XML, but not with a space after it.
                text += " " * text.endswith("</r>")
                sheet.write_string(line, column, text, None if text[0].isalpha() else as_text)
