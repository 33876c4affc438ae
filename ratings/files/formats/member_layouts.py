"""The roles of the columns in a list of members, and how a header names them."""

import re
from collections import Counter
from collections.abc import Sequence

from ratings.files.formats import words
from ratings.files.formats.cells import Cells, filled, samples
from ratings.files.formats.layouts import RESULTS
from ratings.files.formats.options import IGNORED
from ratings.files.formats.tables import Subject
from ratings.translation import gettext as _
from ratings.translation import gettext_lazy, gettext_noop

MEMBER_ROLES = {
    IGNORED: gettext_lazy("Not used"),
    "name": gettext_lazy("Name"),
    "first": gettext_lazy("First name"),
    "last": gettext_lazy("Last name"),
    "rating": gettext_lazy("Rating"),
    "games": gettext_lazy("Games played"),
    "email": gettext_lazy("Email"),
    "phone": gettext_lazy("Phone"),
    "group": gettext_lazy("Group"),
}
DETAILS = ("rating", "games", "email", "phone")
NOTHING = {"", "-", "–", "—", "?", "na", "n/a", "none", "new", "unrated", "unr", "nr"}

_NUMBER = "(?:number|no|nr|nummer)?"
_WHO = f"(?:{words.PERSON}|{words.MEMBER})(?:s|es)?"
# For each role, the headers that name it, best first.
_HEADERS = {
    "first": [words.FIRST_NAME],
    "last": [words.LAST_NAME],
    "name": [
        f"{words.FULL_NAME}|{_WHO}{words.NAME}|{words.NAME}{words.OF}{_WHO}",
        f"{words.NAME}s?",
        _WHO,
    ],
    "email": [words.EMAIL, ".*email.*"],
    # The whole title must fit, since "Emergency phone" is somebody else's.
    "phone": [
        f"{words.PHONE}?{words.MOBILE}{words.PHONE}?{_NUMBER}",
        f"{words.PHONE}{_NUMBER}",
    ],
    "group": [f"{words.GROUP}{words.NAME}?"],
    "games": [
        f"{words.GAMES}(played|jouee?s|jugad[ao]s|giocate)?|ratedgames"
        "|(no|num|number|total)(of)?games",
        "played|gp|p",
    ],
    "rating": ["rating", "elo(rating)?|rtg", f"(?!.*(date|change|id$)).*{words.RATING}.*"],
}
_RATING = re.compile(r"\d{3,4}([.,]\d+)?")


def is_detail_title(cell: str) -> bool:
    """Whether it is what a header calls the rating, the games or the email."""
    titles = f"{words.RATING}|{words.GAMES}(played)?|{words.EMAIL}"
    return bool(re.fullmatch(titles, words.fold(cell[:60])))


def _from_header(header: Cells, body: list[Cells]) -> list[str]:
    titles = [words.fold(cell[:60]) for cell in header]
    roles = [IGNORED] * len(titles)
    if not RESULTS.error(RESULTS.from_header(header, body)):
        return roles
    for role, patterns in _HEADERS.items():
        for pattern in patterns:
            places = [
                place
                for place, title in enumerate(titles)
                if roles[place] == IGNORED and re.fullmatch(pattern, title)
            ]
            # Two ratings are left as an error, so that the admin says which one counts.
            for place in places if role == "rating" else places[:1]:
                roles[place] = role
            if places:
                break
    for place, title in enumerate(titles):
        is_candidate = "rating" not in roles and re.fullmatch(words.RANKING, title)
        if is_candidate and _are_ratings(samples(body, place)):
            roles[place] = "rating"
    if "name" in roles and ("first" in roles) != ("last" in roles):
        place = roles.index("name")
        if re.fullmatch(words.NAME, titles[place]):
            roles[place] = "last" if "first" in roles else "first"
    return roles


def _are_ratings(cells: Cells) -> bool:
    return bool(cells) and all(map(_RATING.fullmatch, cells))


def _suggest(body: list[Cells]) -> list[str]:
    roles: list[str] = []
    for place in range(len(body[0]) if body else 0):
        cells = samples(body, place)
        if cells and all("@" in cell for cell in cells):
            role = "email"
        elif _are_ratings(cells):
            role = "rating"
        else:
            role = "name" if any(cell[0].isalpha() for cell in cells) else IGNORED
        roles.append(IGNORED if role in roles else role)
    return roles


def _error(roles: list[str]) -> str | None:
    used = Counter(role for role in roles if role != IGNORED)
    if used.keys().isdisjoint(("name", "first", "last")):
        return _("A list of members needs a column for the name, or for the first and last name.")
    role, times = used.most_common(1)[0]
    return _("Only one column can be “%(role)s”.") % {"role": role} if times > 1 else None


def _is_entry(cells: Cells, roles: Sequence[str] | None) -> bool:
    """A member without a rating counts too, or the first one would be taken for a header."""
    used = (
        cells
        if roles is None
        else [cell for cell, role in zip(cells, roles, strict=False) if role in DETAILS]
    )
    if any(re.match(r"\s*\d|.*@", cell) for cell in used):
        return len(filled(cells)) > 1
    return roles is not None and bool(used) and {cell.strip().lower() for cell in used} <= NOTHING


def _is_evident(roles: list[str]) -> bool:
    """A name alone, among columns that are not understood, could as well begin a result."""
    has_name = not {"name", "first", "last"}.isdisjoint(roles)
    return has_name and (IGNORED not in roles or not {*DETAILS, "group"}.isdisjoint(roles))


MEMBERS = Subject(
    name="members",
    roles=MEMBER_ROLES,
    from_header=_from_header,
    suggest=_suggest,
    error=_error,
    is_entry=_is_entry,
    is_evident=_is_evident,
    min_cells=1,
    no_table=gettext_noop("The file holds no table of members."),
    sheet_not_read=gettext_noop(
        "The sheet %(sheet)s was not read: no columns of members were found."
    ),
    file_looks_like=gettext_noop("The file looks like a list of members."),
)
