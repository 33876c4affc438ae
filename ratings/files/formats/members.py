"""A list of members: names, with optional ratings, games played, contact details and groups."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.formats import remarks
from ratings.files.formats.cells import TOO_WIDE, Cells, filled, is_total, plain_number
from ratings.files.formats.layouts import RESULTS
from ratings.files.formats.member_layouts import (
    DETAILS,
    MEMBER_ROLES,
    MEMBERS,
    NOTHING,
    is_detail_title,
)
from ratings.files.formats.options import (
    IGNORED,
    BadRow,
    BadRows,
    Column,
    NeedsOption,
    ReadOptions,
    Sheet,
    add_bad_row,
    quoted,
)
from ratings.files.formats.remarks import Remarks
from ratings.files.formats.sheets import name_the_sheet, sheet_notes
from ratings.files.formats.source import open_file
from ratings.files.formats.tables import FileTable, find_tables, table_notes
from ratings.files.formats.text import check_names
from ratings.names import key, tidy
from ratings.translation import gettext as _

_THOUSANDS = re.compile(r"(?<=^[1-9])[,.'’\s](?=\d{3}(?!\d))")
_SMALL = re.compile(r"[1-9]([.,]\d\d?)?")
_EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+")
_MAX_RATING = 10_000
_MAX_GROUP_LENGTH = 50
_UNSET = (None, "")


class MemberRow(NamedTuple):
    line: int
    name: str
    rating: float | None = None
    games: int | None = None
    email: str = ""
    phone: str = ""  # as it is written, since reading it takes the club's country
    groups: tuple[str, ...] = ()

    def joined(self, later: "MemberRow") -> "MemberRow":
        """One row from two that mean the same person."""
        details = {name: value for name in DETAILS if (value := getattr(later, name)) not in _UNSET}
        if any(getattr(self, name) not in (*_UNSET, value) for name, value in details.items()):
            message = _("%(name)s is also on line %(line)s, with other details.")
            raise Refused(message % {"name": later.name, "line": self.line})
        groups = {name.casefold(): name for name in (*later.groups, *self.groups)}
        return self._replace(**details, groups=tuple(groups.values()))


@dataclass(frozen=True)
class MembersFile:
    members: list[MemberRow]
    bad_rows: list[BadRow]
    notes: list[str]
    columns: list[Column]
    sheets: list[Sheet] = field(default_factory=list)


def read_members(data: bytes, filename: str, options: ReadOptions) -> MembersFile:
    source = open_file(data, filename, options)
    tables, notes = find_tables(source, options, MEMBERS, RESULTS)
    chosen = [table for table in tables if table.is_chosen]
    columns = chosen[0].columns()
    members: dict[str, MemberRow] = {}
    bad_rows: list[BadRow] = []
    sheets = []
    try:
        for table in tables:
            remarked = Remarks()
            if table.is_chosen:
                _check_names_run_down(table, bool(options.columns))
                rows = _read_table(table, members, bad_rows, remarked)
            else:
                rows = sum(not is_total(cells) for _line, cells in table.rows() if filled(cells))
            sheets += [Sheet(table.sheet, rows, table.is_chosen)] if table.sheet else []
            notes += name_the_sheet(remarked.notes(), table.sheet, len(chosen))
        notes += [*sheet_notes(sheets, "members"), *table_notes(chosen)]
        notes += source.notes_on(member.name for member in members.values())
        if bad_rows and not options.skip_bad_rows:
            raise BadRows(bad_rows, columns)
    except NeedsOption as need:
        need.columns, need.sheets = columns, sheets
        raise
    return MembersFile(list(members.values()), bad_rows, notes, columns, sheets)


def _check_names_run_down(table: FileTable, are_columns_given: bool) -> None:
    names = filled(table.sample("name") or table.sample("last") or table.sample("first"))
    titles = [name for name in names if is_detail_title(name)]
    if titles and len(filled(table.header)) > 1 and set(table.roles) <= {"name", IGNORED}:
        raise Refused(
            _(
                "%(cell)s stands among the names, so the members seem to run across the "
                "sheet. Give each member a row: copy the table, and paste it transposed."
            )
            % {"cell": quoted(titles[0])}
        )
    numbers = [name for name in names if re.fullmatch(r"\d[\d .,]*", name)]
    if len(numbers) > len(names) / 2 and not are_columns_given:
        raise NeedsOption(
            _("The column of names holds numbers, such as %(cell)s. Say what each column holds.")
            % {"cell": quoted(numbers[0])},
            "columns",
        )


def _read_table(
    table: FileTable, members: dict[str, MemberRow], bad_rows: list[BadRow], remarked: Remarks
) -> int:
    """Adds the table's members to those found so far, and counts its rows of them."""
    has_small_ratings = any(map(_SMALL.fullmatch, table.sample("rating")))
    rows = 0
    for line, cells in table.rows():
        try:
            if is_total(cells):
                remarked.add(remarks.totals, line)
            elif member := _member(line, cells, table):
                if member.rating and (written := _with_thousands_mark(cells, table)):
                    if has_small_ratings:
                        message = _(
                            "%(cell)s may be in the thousands, or below ten as other ratings "
                            "here are. Write it without the mark, or with two decimals."
                        )
                        raise Refused(message % {"cell": quoted(written)})
                    remarked.add(remarks.thousands_marks, line)
                if earlier := members.get(name_key := key(member.name)):
                    member = earlier.joined(member)
                    remarked.add(remarks.joined_members, line)
                members[name_key] = member
                rows += 1
        except Refused as cause:
            add_bad_row(bad_rows, BadRow(line, str(cause), table.sheet))
        check_names(len(members))
    return rows


def _with_thousands_mark(cells: Cells, table: FileTable) -> str:
    """The rating, if it is written like 1.612 and so could be a fraction."""
    written = cells[table.roles.index("rating")].strip()
    return written if re.fullmatch(r"[1-9][.,]\d{3}", written) else ""


def _member(line: int, cells: Cells, table: FileTable) -> MemberRow | None:
    if table.roles == ["name"] and not re.search(r"[\d@]", "".join(cells[1:])):
        cells = [", ".join(filled(cells))]  # In a list of names alone, a comma is part of a name.
    elif filled(cells[len(table.roles) :]) and table.roles[-1] != IGNORED:
        raise Refused(TOO_WIDE)
    row = dict.fromkeys(MEMBER_ROLES, "") | dict(
        zip(table.roles, map(str.strip, cells), strict=False)
    )
    row[IGNORED] = ""
    if not any(row.values()) or table.repeats_header(cells):
        return None
    name = tidy(row["name"] or f"{row['first']} {row['last']}")
    phone = "" if row["phone"].lower() in NOTHING else row["phone"]
    details = _rating(row["rating"]), _games(row["games"]), _email(row["email"]), phone
    return MemberRow(line, name, *details, _groups(row["group"]))


def _without_thousands_mark(text: str) -> str:
    """No rating is as low as 1.612, so a mark after the first of four digits is for thousands."""
    return _THOUSANDS.sub("", plain_number(text))


def _rating(text: str) -> float | None:
    if text.lower() in NOTHING:
        return None
    # Lists mark a provisional rating with ?, * or P, and an unrated player with 0.
    number = re.fullmatch(r"(\d+(?:[.,]\d+)?) ?[?*pP]?", _without_thousands_mark(text))
    if not number or (rating := float(number[1].replace(",", "."))) > _MAX_RATING:
        message = _("%(cell)s is not a rating from 0 to %(limit)s.")
        raise Refused(message % {"cell": quoted(text), "limit": grouped(_MAX_RATING)})
    return rating or None


def _games(text: str) -> int | None:
    if text.lower() in NOTHING:
        return None
    if not (number := re.fullmatch(r"(\d{1,6})([.,]00?)?", _without_thousands_mark(text))):
        raise Refused(_("%(cell)s is not a number of games.") % {"cell": quoted(text)})
    return int(number[1])


def _email(text: str) -> str:
    if text.lower() in NOTHING:
        return ""
    address = text.removeprefix("mailto:")
    if len(address) > 254 or not address.isprintable() or not _EMAIL.fullmatch(address):
        raise Refused(_("%(cell)s is not an email address.") % {"cell": quoted(text)})
    return address


def _groups(text: str) -> tuple[str, ...]:
    name = " ".join(text.split())
    if not any(map(str.isalnum, name)) or name.lower() in ("n/a", "none"):
        return ()
    if len(name) > _MAX_GROUP_LENGTH or not name.isprintable():
        message = _("%(cell)s is not a group’s name of up to %(limit)d characters.")
        raise Refused(message % {"cell": quoted(text), "limit": _MAX_GROUP_LENGTH})
    return (name,)
