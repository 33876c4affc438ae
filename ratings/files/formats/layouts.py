"""The roles of the columns in a table of results, and which sets of them make a game."""

from collections import Counter
from collections.abc import Sequence

from ratings.files.formats.cells import Cells, filled, looks_like, mostly
from ratings.files.formats.headers import MAX_STATUS_COLUMNS, roles_from_header
from ratings.files.formats.options import IGNORED
from ratings.files.formats.tables import Subject
from ratings.names import key

RESULT_ROLES = {
    IGNORED: "Not used",
    "date": "Date",
    "player1": "Player 1",
    "player2": "Player 2",
    "winner": "Winner",
    "loser": "Loser",
    "result": "Result for player 1",
    "score": "Score",
    "score1": "Score of player 1 or the winner",
    "score2": "Score of player 2 or the loser",
    "set": "Score of one set",
    "draw": "Drawn, yes or no",
    "kind": "Rated, friendly or forfeit",
    "status": "Status, such as casual or cancelled",
    "rated": "Rated, yes or no",
    "friendly": "Friendly, yes or no",
    "forfeit": "Forfeit, yes or no",
    "retired": "Retired, yes or no",
    "played": "Played, yes or no",
    "void": "Cancelled, yes or no",
    "note": "Note",
}
NAME_ROLES = ("player1", "player2", "winner", "loser")

_MAX_COLUMNS = {"set": 35, "status": MAX_STATUS_COLUMNS} | dict.fromkeys(NAME_ROLES, 2)


def _fault(roles: list[str]) -> str | None:
    count = Counter(roles)
    for role in RESULT_ROLES:
        if role != IGNORED and count[role] > _MAX_COLUMNS.get(role, 1):
            return f"Too many columns are “{role}”."
    players = count["player1"] or count["player2"]
    first, second = ("player1", "player2") if players else ("winner", "loser")
    if not count[first] or not count[second]:
        return "Results need columns for a winner and a loser, or for two players and a result."
    if count[first] != count[second]:
        return "Each side needs the same number of columns for names."
    if count["score1"] != count["score2"]:
        return "One side's score needs a column for the other side's too."
    if players and count.keys().isdisjoint(("result", "score", "score1", "set", "winner")):
        return "Two players need a column for the result, the score or the winner."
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


def _is_evident(roles: list[str]) -> bool:
    return not _fault(roles)


RESULTS = Subject(
    "results", RESULT_ROLES, roles_from_header, _suggest, _fault, _is_entry, _is_evident, 2
)
