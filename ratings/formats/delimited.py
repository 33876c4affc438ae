"""CSV and TSV: finding the separator, and keeping text from running as a formula."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from ratings.errors import Refused
from ratings.formats.text import check_rows

Row = tuple[int, list[str]]

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_LONGEST_LINE = 1_000_000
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
    check_rows(data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n"))
    lines = data.splitlines(keepends=True)
    if max(map(len, lines), default=0) > _LONGEST_LINE:
        raise Refused("The file is not a table: a line is over a million characters long.")
    if declared := _DECLARED.match(text):
        lines[0] = b"\n"
    rows = _split(lines, declared[1] if declared else _separator(lines))
    if re.search(r"'\s*+[=+\-@]", text):
        return ((line, [_unguard(cell) for cell in cells]) for line, cells in rows)
    return rows


def _split(lines: list[bytes], separator: str) -> Iterator[Row]:
    reader = csv.reader(map(bytes.decode, lines), delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # A stray quotation mark would swallow the rows below it without a word.
                spanned = map(bytes.decode, lines[done : reader.line_num])
                next(csv.reader(spanned, reader.dialect, strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise Refused(
            f"Line {done + 1} has a quotation mark that is not closed, or a cell far too long."
        ) from None


def _separator(lines: list[bytes]) -> str:
    """The one that splits most of the first lines, and most evenly."""
    sample = [line.decode()[:10_000] for line in lines[:200]]

    def fit(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator)) for line in sample)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=fit)
