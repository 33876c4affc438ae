"""A list of members: names, with optional ratings, games played and email addresses."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ratings.errors import Refused
from ratings.figures import count
from ratings.formats.layouts import RESULTS
from ratings.formats.options import IGNORED, BadRow, BadRows, Column, ReadOptions, Sheet, quoted
from ratings.formats.tables import (
    Cells,
    Subject,
    Table,
    filled,
    find_tables,
    is_total,
    plain_number,
    samples,
)
from ratings.formats.text import check_names, garbled
from ratings.names import key, search_key, tidy

MEMBER_ROLES = {
    IGNORED: "Not used",
    "name": "Name",
    "first": "First name",
    "last": "Last name",
    "rating": "Rating",
    "games": "Games played",
    "email": "Email",
}

# For each role, the headers that name it, best first.
_HEADERS = {
    "first": ["(first|given|fore|christian)names?|first|vorname|prenom"],
    "last": ["(last|family|sur)name|last|nachname"],
    "name": ["(full|player|member)s?name", "names?|naam|nom|nombre", "(player|member)s?|spieler"],
    "email": ["e?mail(address)?", ".*email.*"],
    "games": ["(games|matches)(played)?|ratedgames|(no|num|number|total)(of)?games", "played|gp|p"],
    "rating": ["rating", "elo(rating)?|rtg", "(?!.*(date|change|id$)).*(rating|elo|dwz|grade).*"],
}
_NOTHING = {"", "-", "–", "—", "?", "na", "n/a", "none", "new", "unrated", "unr", "nr"}
_THOUSANDS = re.compile(r"(?<=^[1-9])[,.'’\s](?=\d{3}(?!\d))")
_EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+")
_HIGHEST_RATING = 10_000
_DETAILS = ("rating", "games", "email")
_UNSET = (None, "")


class Member(NamedTuple):
    line: int
    name: str
    rating: float | None = None
    games: int | None = None
    email: str = ""

    def joined(self, later: "Member") -> "Member":
        """One row from two that mean the same person."""
        details = {
            name: value for name in _DETAILS if (value := getattr(later, name)) not in _UNSET
        }
        if any(getattr(self, name) not in (*_UNSET, value) for name, value in details.items()):
            raise Refused(f"{later.name} is also on line {self.line}, with other details.")
        return self._replace(**details)


@dataclass(frozen=True)
class MembersFile:
    members: list[Member]
    bad_rows: list[BadRow]
    notes: list[str]
    columns: list[Column]
    sheets: list[Sheet] = field(default_factory=list)
    encoding: str = ""

    def other_spellings(self, name: str) -> list[str]:
        """What the club may call someone whom it does not know by this name."""
        return garbled(name, self.encoding)


def read_members(data: bytes, filename: str, options: ReadOptions) -> MembersFile:
    tables, notes = find_tables(data, filename, options, _MEMBERS)
    members: dict[str, Member] = {}
    bad_rows, repeats = [], 0
    for table in tables:
        for line, cells in table.rows():
            check_names(len(members))
            try:
                if is_total(cells):
                    notes.append(f"Left out the total on line {line}.")
                elif member := _member(line, cells, table):
                    earlier = members.get(name_key := key(member.name))
                    members[name_key] = earlier.joined(member) if earlier else member
                    repeats += bool(earlier)
            except Refused as cause:
                bad_rows.append(BadRow(line, str(cause), table.sheet))
    if bad_rows and not options.skip_bad_rows:
        raise BadRows(bad_rows, tables[0].columns())
    if repeats:
        notes.append(f"Joined {count(repeats, 'row')} to an earlier one with the same name.")
    return MembersFile(list(members.values()), bad_rows, notes, tables[0].columns())


def _member(line: int, cells: Cells, table: Table) -> Member | None:
    if table.roles == ["name"] and not re.search(r"[\d@]", "".join(cells[1:])):
        cells = [", ".join(filled(cells))]  # In a list of names alone, a comma parts no columns.
    elif filled(cells[len(table.roles) :]) and table.roles[-1] != IGNORED:
        raise Refused("The row has more cells than the header. Is a comma out of place?")
    row = dict.fromkeys(MEMBER_ROLES, "") | dict(
        zip(table.roles, map(str.strip, cells), strict=False)
    )
    row[IGNORED] = ""
    if not any(row.values()) or table.repeats_header(cells):
        return None
    name = tidy(row["name"] or f"{row['first']} {row['last']}")
    return Member(line, name, _rating(row["rating"]), _games(row["games"]), _email(row["email"]))


def _figure(text: str) -> str:
    """No rating is as low as 1.612, so a mark after the first of four digits parts thousands."""
    return _THOUSANDS.sub("", plain_number(text))


def _rating(text: str) -> float | None:
    if text.lower() in _NOTHING:
        return None
    # Lists mark a provisional rating with ?, * or P, and an unrated player with 0.
    number = re.fullmatch(r"(\d+(?:[.,]\d+)?) ?[?*pP]?", _figure(text))
    if not number or (rating := float(number[1].replace(",", "."))) > _HIGHEST_RATING:
        raise Refused(f"{quoted(text)} is not a rating from 0 to {_HIGHEST_RATING:,}.")
    return rating or None


def _games(text: str) -> int | None:
    if text.lower() in _NOTHING:
        return None
    if not (number := re.fullmatch(r"(\d{1,6})([.,]00?)?", _figure(text))):
        raise Refused(f"{quoted(text)} is not a number of games.")
    return int(number[1])


def _email(text: str) -> str:
    if text.lower() in _NOTHING:
        return ""
    address = text.removeprefix("mailto:")
    if len(address) > 254 or not address.isprintable() or not _EMAIL.fullmatch(address):
        raise Refused(f"{quoted(text)} is not an email address.")
    return address


def _from_header(header: Cells, body: list[Cells]) -> list[str]:
    titles = [search_key(cell[:60]) for cell in header]
    roles = [IGNORED] * len(titles)
    if not RESULTS.fault(RESULTS.from_header(header, body)):
        return roles
    for role, patterns in _HEADERS.items():
        for pattern in patterns:
            places = [
                place
                for place, title in enumerate(titles)
                if roles[place] == IGNORED and re.fullmatch(pattern, title)
            ]
            # Two ratings are left as a fault, so that the admin says which one counts.
            for place in places if role == "rating" else places[:1]:
                roles[place] = role
            if places:
                break
    if "name" in roles and ("first" in roles) != ("last" in roles):
        place = roles.index("name")
        if titles[place] in ("name", "nom", "nombre"):
            roles[place] = "last" if "first" in roles else "first"
    return roles


def _suggest(body: list[Cells]) -> list[str]:
    roles: list[str] = []
    for place in range(len(body[0]) if body else 0):
        cells = samples(body, place)
        if cells and all("@" in cell for cell in cells):
            role = "email"
        elif cells and all(re.fullmatch(r"\d{3,4}([.,]\d+)?", cell) for cell in cells):
            role = "rating"
        else:
            role = "name" if any(cell[0].isalpha() for cell in cells) else IGNORED
        roles.append(IGNORED if role in roles else role)
    return roles


def _fault(roles: list[str]) -> str | None:
    used = Counter(role for role in roles if role != IGNORED)
    if used.keys().isdisjoint(("name", "first", "last")):
        return "A list of members needs a column for the name, or for the first and last name."
    role, times = used.most_common(1)[0]
    return f"Only one column can be “{role}”." if times > 1 else None


def _is_entry(cells: Cells, roles: Sequence[str] | None) -> bool:
    """A member without a rating counts too, lest the first one be taken for a header."""
    used = (
        cells
        if roles is None
        else [cell for cell, role in zip(cells, roles, strict=False) if role in _DETAILS]
    )
    if any(re.match(r"\s*\d|.*@", cell) for cell in used):
        return len(filled(cells)) > 1
    return roles is not None and bool(used) and {cell.strip().lower() for cell in used} <= _NOTHING


_MEMBERS = Subject("members", MEMBER_ROLES, _from_header, _suggest, _fault, _is_entry, 1)
