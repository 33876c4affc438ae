"""What can be said about how to read a file, and the refusals that ask for it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ratings.errors import Refused
from ratings.figures import count

IGNORED = "-"

DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left out is taken from the file, or asked for where the file cannot say."""

    columns: Sequence[str] | None = None
    header: bool | None = None
    date_order: DateOrder | None = None
    date: datetime.date | None = None
    oldest: Literal["first", "last"] | None = None
    encoding: str | None = None
    skip_bad_rows: bool = False
    bye_is_a_name: bool = False


class Column(NamedTuple):
    header: str
    role: str
    samples: tuple[str, ...]


class BadRow(NamedTuple):
    line: int
    cause: str
    sheet: str = ""

    def __str__(self) -> str:
        place = f"Sheet “{self.sheet}”, line" if self.sheet else "Line"
        return f"{place} {self.line}: {self.cause}"


class NeedsOption(Refused):
    """The file cannot be read until the field of `ReadOptions` named by `option` is set."""

    def __init__(self, message: str, option: str, columns: Sequence[Column] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.columns = list(columns)


class BadRows(NeedsOption):
    def __init__(self, rows: list[BadRow], columns: Sequence[Column]) -> None:
        message = "\n".join([f"{count(len(rows), 'row')} cannot be read.", *map(str, rows)])
        super().__init__(message, "skip_bad_rows", columns)
        self.rows = rows


def quoted(cell: str) -> str:
    """A cell, made short and printable enough for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in cell.strip()[:41])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
