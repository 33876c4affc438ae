"""Rows that a comma without quotation marks has made wider than their table."""

from ratings.errors import Refused
from ratings.files.formats.cells import TOO_WIDE, Cells, filled, looks_like
from ratings.files.formats.layouts import NAME_ROLES
from ratings.files.formats.scores import is_set, read_outcome
from ratings.translation import gettext as _


def fitted(cells: Cells, roles: list[str]) -> tuple[Cells, bool]:
    """The row made as wide as the table, and whether a score had to be put together for that."""
    width = len(roles)
    was_joined = False
    if len(cells) > width:
        for place in (place for place, role in enumerate(roles) if role in ("result", "score")):
            if end := _end_of_score(cells, roles, place):
                cells = [*cells[:place], ",".join(cells[place:end]), *cells[end:]]
                was_joined = True
    if filled(cells[width:]):
        _check_names_are_whole(cells, roles)
        if roles[-1] == "note":
            cells = [*cells[: width - 1], ", ".join(filled(cells[width - 1 :]))]
    return cells[:width] + [""] * (width - len(cells)), was_joined


def check_next_cell(score: str, following: str) -> None:
    """Refuses a set beside the score that would change the winner, were it a part of it."""
    are_sets = is_set(following) and is_set(score)
    if are_sets and read_outcome(score).points != read_outcome(f"{score} {following}").points:
        raise Refused(
            _("The score seems to run on into the next cell. Put it in one, in quotation marks.")
        )


def _end_of_score(cells: Cells, roles: list[str], place: int) -> int | None:
    """Where a score ends that begins at this place and has run on."""
    if len(cells) <= len(roles):
        return None
    following = roles[place + 1] if place + 1 < len(roles) else "note"
    is_certain = following == "note" or bool(filled(cells[len(roles) :]))
    if is_certain and cells[place + 1].strip() == "5" and cells[place].strip() in ("", "0"):
        return place + 2
    end = place
    while end < len(cells) and is_set(cells[end]):
        end += 1
    if end - place < 2 or following in ("score", "set"):
        is_last = place + 1 == len(roles)
        return len(cells) if is_last and cells[place + 1][:1].isdigit() else None
    if not is_certain:
        check_next_cell(cells[place], cells[place + 1])
    return end if is_certain else None


def _check_names_are_whole(cells: Cells, roles: list[str]) -> None:
    """The surplus is harmless only if a figure, straight after the names, is where it belongs."""
    after = 1 + max(place for place, role in enumerate(roles) if role in NAME_ROLES)
    if after == len(roles) or roles[-1] in ("score2", "set"):
        raise Refused(TOO_WIDE)
    if not cells[after].strip() or looks_like(cells[after]) == "name":
        raise Refused(TOO_WIDE)
