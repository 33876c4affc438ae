"""What the cells of a table hold, whatever its subject."""

import re
from typing import Literal

from ratings.errors import Refused
from ratings.files.formats.dates import is_date
from ratings.files.formats.scores import read_outcome
from ratings.translation import gettext_lazy

Cells = list[str]
Content = Literal["date", "result", "number", "name"]

TOO_WIDE = gettext_lazy("The row has more cells than the header. Is a comma out of place?")

_WIDE_DIGITS = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE][+-]\d\d?")
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean):?|```\w*|[-=_]{3,}", re.IGNORECASE)
_DATE_INSIDE = re.compile(r"\b\d{1,4}[-./]\d\d?[-./]\d{2,4}\b")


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
    """Whether the row sums up the table above it, or rules it off."""
    label, *figures = filled(cells) or [""]
    return bool(_TOTAL.fullmatch(label.strip())) and not re.search(r"[^\W\d]", "".join(figures))


def looks_like(cell: str) -> Content:
    cell = cell.strip()
    if not cell.isdigit() and is_date(cell):
        return "date"
    try:
        if read_outcome(cell).points is not None:
            return "result"
    except Refused:
        return "number"
    return "name" if any(map(str.isalpha, cell)) else "number"


def mostly(cells: Cells, kind: Content) -> bool:
    return sum(looks_like(cell) == kind for cell in cells) > len(cells) / 2


def seems_a_date(cell: str) -> bool:
    """Whether a person would see a date in it, with a year or without."""
    cell = cell.strip()[:100]
    has_month = re.search(r"\d", cell) and re.search(r"[^\W\d]{3}|/", cell) and cell != "1/2"
    return bool(
        _DATE_INSIDE.search(cell)
        or (len(cell) > 4 and is_date(cell))
        or (has_month and is_date(f"{cell} 2000"))
    )
