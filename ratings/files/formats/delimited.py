"""CSV and TSV: finding the separator, and keeping text from running as a formula."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ratings.errors import Refused
from ratings.files.formats.text import MAX_ROWS, check_rows
from ratings.translation import gettext as _

Row = tuple[int, list[str]]

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_MAX_LINE_LENGTH = 1_000_000
_MAX_LINES = 5_000_000
_FILLED_LINE = re.compile(rb'[^\s,;|"][^\r\n]*')
# Text that already starts with apostrophes gains one more, so that reading can always undo it.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def guard(text: str) -> str:
    """Text that a spreadsheet will show, not calculate."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_rows(text: str) -> Iterator[Row]:
    """Each row with the number of the line on which it starts."""
    data = text.encode(errors="replace").replace(b"\r\r\n", b"\n").rstrip(b"\r\n\x1a")
    _check_length(data)
    if declared := _DECLARED.match(text):
        data = data[len(declared[0].encode()) - 1 :]
    rows = _split(data, declared[1] if declared else _separator(data))
    if re.search(r"'\s*+[=+\-@]", text):
        return ((line, [_unguard(cell) for cell in cells]) for line, cells in rows)
    return rows


def _lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")


def _check_length(data: bytes) -> None:
    """Empty rows, which a spreadsheet saves wherever it has formats, do not count as rows."""
    lines = data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")
    if lines > MAX_ROWS:
        check_rows(sum(1 for _row in islice(_FILLED_LINE.finditer(data), 1, MAX_ROWS + 2)))
    if lines > _MAX_LINES:
        raise Refused(_("The file has millions of empty lines. Delete them."))
    if max(map(len, _lines(data)), default=0) > _MAX_LINE_LENGTH:
        raise Refused(_("The file is not a table: a line is over a million characters long."))


def _split(data: bytes, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(data), delimiter=separator, skipinitialspace=True)
    again, checked = _lines(data), 0
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # A stray quotation mark would silently swallow the rows below it.
                spanned = list(islice(again, done - checked, reader.line_num - checked))
                next(csv.reader(spanned, reader.dialect, strict=True))
                checked = reader.line_num
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise Refused(
            _("Line %(line)s has a quotation mark that is not closed, or a cell far too long.")
            % {"line": done + 1}
        ) from None


def _separator(data: bytes) -> str:
    """The one that splits most of the first lines, and most evenly."""
    sample = [line[:10_000] for line in islice(_lines(data), 200)]

    def fit(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator)) for line in sample)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=fit)
