"""The roles of the columns in a table of results, and which sets of them make a game."""

from collections import Counter
from collections.abc import Sequence

from ratings.files.formats.cells import Cells, filled, looks_like, mostly
from ratings.files.formats.headers import MAX_STATUS_COLUMNS, roles_from_header
from ratings.files.formats.options import IGNORED
from ratings.files.formats.tables import Subject
from ratings.names import key
from ratings.translation import gettext as _
from ratings.translation import gettext_lazy, gettext_noop

RESULT_ROLES = {
    IGNORED: gettext_lazy("Not used"),
    "date": gettext_lazy("Date"),
    # Translators: this and the labels around it say what a column of a spreadsheet holds.
    "player1": gettext_lazy("Player 1"),
    "player2": gettext_lazy("Player 2"),
    "winner": gettext_lazy("Winner"),
    "loser": gettext_lazy("Loser"),
    "result": gettext_lazy("Result for player 1"),
    "score": gettext_lazy("Score"),
    "score1": gettext_lazy("Score of player 1 or the winner"),
    "score2": gettext_lazy("Score of player 2 or the loser"),
    "set": gettext_lazy("Score of one set"),
    "draw": gettext_lazy("Drawn, yes or no"),
    "kind": gettext_lazy("Rated, friendly or forfeit"),
    "status": gettext_lazy("Status, such as casual or cancelled"),
    "rated": gettext_lazy("Rated, yes or no"),
    "friendly": gettext_lazy("Friendly, yes or no"),
    "forfeit": gettext_lazy("Forfeit, yes or no"),
    "retired": gettext_lazy("Retired, yes or no"),
    "played": gettext_lazy("Played, yes or no"),
    "void": gettext_lazy("Cancelled, yes or no"),
    "note": gettext_lazy("Note"),
}
EXPORT_ROLES = {"player1", "result", "score", "kind", "note"}  # by which our own files are known
NAME_ROLES = ("player1", "player2", "winner", "loser")

_MAX_COLUMNS = {"set": 35, "status": MAX_STATUS_COLUMNS} | dict.fromkeys(NAME_ROLES, 2)


def _error(roles: list[str]) -> str | None:
    count = Counter(roles)
    for role in RESULT_ROLES:
        if role != IGNORED and count[role] > _MAX_COLUMNS.get(role, 1):
            return _("Too many columns are “%(role)s”.") % {"role": role}
    players = count["player1"] or count["player2"]
    first, second = ("player1", "player2") if players else ("winner", "loser")
    if not count[first] or not count[second]:
        return _("Results need columns for a winner and a loser, or for two players and a result.")
    if count[first] != count[second]:
        return _("Each side needs the same number of columns for names.")
    if count["score1"] != count["score2"]:
        return _("One side's score needs a column for the other side's too.")
    if players and count.keys().isdisjoint(("result", "score", "score1", "set", "winner")):
        return _("Two players need a column for the result, the score or the winner.")
    return None


def _suggest(body: list[Cells]) -> list[str]:
    columns = [filled(list(column)) for column in zip(*body[:20], strict=False)]
    dates, names, results = (
        [place for place, cells in enumerate(columns) if mostly(cells, kind)]
        for kind in ("date", "name", "result")
    )
    roles = dict.fromkeys(range(len(columns)), IGNORED) | dict.fromkeys(dates[:1], "date")
    if len(names) == 2 and len(results) <= 1:
        pair = ("player1", "player2") if results else ("winner", "loser")
        roles |= dict(zip(names, pair, strict=True)) | dict.fromkeys(results, "result")
    return list(roles.values())


def _is_entry(cells: Cells, roles: Sequence[str] | None) -> bool:
    """Whether a row is a game, as opposed to a title or a header that is not understood."""
    if roles is None:
        kinds = [looks_like(cell) for cell in filled(cells)[:20] if not cell.strip().isalpha()]
        return len(filled(cells)) > 2 and bool(set(kinds) - {"name"})
    used = [(cell, role) for cell, role in zip(cells, roles, strict=False) if cell.strip()]
    names = [key(cell[:200]) for cell, role in used if role in NAME_ROLES]
    others = [cell for cell, role in used if role not in (*NAME_ROLES, "note", "kind", IGNORED)]
    named_winner = "player1" in roles and "winner" in roles and len(set(names)) < len(names)
    return bool(names) and (
        named_winner or (len(used) > 1 and any(looks_like(cell) != "name" for cell in others))
    )


RESULTS = Subject(
    name="results",
    roles=RESULT_ROLES,
    from_header=roles_from_header,
    suggest=_suggest,
    error=_error,
    is_entry=_is_entry,
    is_evident=lambda roles: not _error(roles),
    min_cells=2,
    no_table=gettext_noop("The file holds no table of results."),
    sheet_not_read=gettext_noop(
        "The sheet %(sheet)s was not read: no columns of results were found."
    ),
    file_looks_like=gettext_noop("The file looks like a list of results."),
)
