"""What can be said about how to read a file, and the refusals that ask for it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ratings.errors import Refused
from ratings.figures import grouped
from ratings.translation import gettext as _
from ratings.translation import ngettext

IGNORED = "-"
MAX_BAD_ROWS = 10_000
MAX_ROWS_LISTED = 200

SubjectName = Literal["results", "members"]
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
    sheets: Sequence[str] | None = None
    pairs: bool | None = None  # whether a side's one cell holds two players


class Column(NamedTuple):
    header: str
    role: str
    samples: tuple[str, ...]


class Sheet(NamedTuple):
    """A sheet that holds what was asked for. `rows` counts its games, or its members."""

    name: str
    rows: int
    is_read: bool


class BadRow(NamedTuple):
    line: int
    cause: str
    sheet: str = ""

    def __str__(self) -> str:
        if self.sheet:
            return _("Sheet “%(sheet)s”, line %(line)s: %(cause)s") % self._asdict()
        return _("Line %(line)s: %(cause)s") % self._asdict()


class NeedsOption(Refused):
    """The file cannot be read until the field of `ReadOptions` named by `option` is set."""

    def __init__(self, message: str, option: str, columns: Sequence[Column] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.columns = list(columns)
        self.sheets: list[Sheet] = []


class WrongSubject(NeedsOption):
    """The file seems to hold something else. If it does not, its columns can still be named."""

    def __init__(
        self,
        message: str,
        looks_like: Literal[SubjectName, "trf"],
        columns: Sequence[Column] = (),
    ) -> None:
        super().__init__(message, "columns", columns)
        self.looks_like = looks_like


class BadRows(NeedsOption):
    def __init__(self, rows: list[BadRow], columns: Sequence[Column]) -> None:
        headline = ngettext(
            "%(count)s row cannot be read.", "%(count)s rows cannot be read.", len(rows)
        )
        lines = [headline % {"count": grouped(len(rows))}, *map(str, rows[:MAX_ROWS_LISTED])]
        if (more := len(rows) - MAX_ROWS_LISTED) > 0:
            # Translators: this ends a list of rows.
            ending = ngettext("And %(count)s more.", "And %(count)s more.", more)
            lines.append(ending % {"count": grouped(more)})
        super().__init__("\n".join(lines), "skip_bad_rows", columns)
        self.rows = rows


class TooManyBadRows(NeedsOption):
    """Skipping cannot help: the file is being read in the wrong way, or is not what it seems."""

    def __init__(self, rows: list[BadRow], columns: Sequence[Column] = ()) -> None:
        headline = _("More than %(limit)s rows cannot be read, so reading stopped. The first:") % {
            "limit": grouped(MAX_BAD_ROWS)
        }
        advice = _("Mend the file, or check what each column holds.")
        super().__init__("\n".join([headline, *map(str, rows[:10]), advice]), "columns", columns)


def add_bad_row(rows: list[BadRow], row: BadRow) -> None:
    rows.append(row)
    if len(rows) > MAX_BAD_ROWS:
        raise TooManyBadRows(rows)


def quoted(cell: str) -> str:
    """A cell, made short and printable enough for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in cell.strip()[:41])
    # Translators: the quotation marks around a cell, or a sheet's name, in a message.
    return _("“%(text)s”") % {"text": f"{text[:40]}…" if len(text) > 40 else text}
