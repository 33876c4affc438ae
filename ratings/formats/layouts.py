"""The roles of the columns in a table of results, and how a header names them."""

import re
from collections import Counter
from collections.abc import Sequence

from ratings.errors import Refused
from ratings.formats.dates import is_date
from ratings.formats.games import KINDS
from ratings.formats.options import IGNORED
from ratings.formats.scores import NO, YES, read_outcome
from ratings.formats.tables import Cells, Subject, filled, samples
from ratings.names import key, search_key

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
    "draw": "Drawn, yes or no",
    "kind": "Rated, friendly or forfeit",
    "note": "Note",
}
NAME_ROLES = ("player1", "player2", "winner", "loser")

_WINNER = "winners?|winning|wonby|victor|sieger|gewinner|gagnant|vainqueur|ganador|winnaar"
_LOSER = "loo?sers?|loo?sing|verlierer|perdant|perdedor|verliezer"
_PLAYER = "(?:player|p|name|spieler|joueur|jugador|speler)"
# The first pair that a header holds is taken, so “Home” beside “Player” and “Opponent” is no name.
_SIDES = [
    ("(?:team|side|pair|t)(?:1|a|one)", "(?:team|side|pair|t)(?:2|b|two)"),
    ("white|weiss|blancs?|blancas|wit", "black|schwarz|noirs?|negras|zwart"),
    ("player|name|challenger", "opponents?|opp|against|defender|challenged"),
    (f"{_PLAYER}(?:1|a|one)|first", f"{_PLAYER}(?:2|b|two)|second"),
    ("home|heim", "away|visitors?|guest|gast"),
    ("red", "blue"),
    ("a(?=[12])", "b(?=[12])"),
]
_WHO = "(?:team|side|player|p)?s?(?:name)?(?:[12ab]|offen[cs]e|defen[cs]e|partner)?(?:name)?"
_TALLY = "(?:scores?|goals|points|pts|games|sets|frames|legs|result)(?:won)?"
_SINGLE = {
    "result": "(?:match|game|final)?(?:results?|outcome)|res|wl|wdl|wld|winloss|ergebnis"
    "|resultat|resultado|uitslag",
    "score": "(?:match|game|final|set)?scores?|sets",
    "note": "notes?|comments?|remarks?",
}
_DATE = (
    "(?:match|game)?(?:date|datum|dato|fecha|data)(?:played|time|ofmatch|ofgame|d+m+y+|m+d+y+)?",
    "utcdate|played(?:on|at)?|when|day|timestamp|time",
)


def _matching(titles: Cells, pattern: str) -> list[int]:
    return [place for place, title in enumerate(titles) if title and re.fullmatch(pattern, title)]


def _from_header(header: Cells, body: list[Cells]) -> list[str]:
    titles = [re.sub(r"[^a-z0-9]", "", search_key(cell[:60])) for cell in header]
    roles = dict.fromkeys(range(len(titles)), IGNORED)
    first, second = _assign_names(titles, roles)
    for role, side, number in (("score1", first, "1|a|for"), ("score2", second, "2|b|against")):
        pattern = f"(?:{side})(?:team|player)?s?{_TALLY}|{_TALLY}(?:{side}|(?:p|team)?(?:{number}))"
        roles |= dict.fromkeys(_matching(titles, pattern)[:1], role)
    if len(halves := _matching(titles, _TALLY)) == 2 and len({titles[i] for i in halves}) == 1:
        roles |= zip(halves, ("score1", "score2"), strict=True)
    _drop_lone_score(roles)
    # In a knockout, “Draw” may name the bracket, so its cells must say yes or no.
    if "loser" in roles.values():
        for place in _matching(titles, "(?:is|was)?a?(?:drawn?|tied?)")[:1]:
            flags = {flag.lower() for flag in samples(body, place)}
            roles[place] = "draw" if not flags or flags & (YES | NO) else IGNORED
    for role, pattern in _SINGLE.items():
        free = [place for place in _matching(titles, pattern) if roles[place] == IGNORED]
        roles |= dict.fromkeys(free[:1], role)
    for place in _matching(titles, "kind")[:1]:
        kinds = {kind.lower() for kind in samples(body, place)}
        roles[place] = "kind" if not kinds or not kinds.isdisjoint(KINDS) else IGNORED
    roles |= dict.fromkeys(_date_places(titles, roles, body)[:1], "date")
    return list(roles.values())


def _assign_names(titles: Cells, roles: dict[int, str]) -> tuple[str, str]:
    """Returns the patterns by which the header calls the two sides."""
    winners, losers = (_matching(titles, f"(?:{side}){_WHO}") for side in (_WINNER, _LOSER))
    roles |= dict.fromkeys(winners, "winner")
    for sides in _SIDES:
        ones, twos = (_matching(titles, f"(?:{side}){_WHO}") for side in sides)
        # With a third player, the header does not say who was on whose side.
        if ones and twos and not _matching(titles, f"{_PLAYER}(?:3|c|three)"):
            roles |= dict.fromkeys(ones, "player1") | dict.fromkeys(twos, "player2")
            pair = ("player1", "player2")
            break
    else:
        roles |= dict.fromkeys(losers, "loser")
        sides, pair = (f"{_WINNER}|win|w", f"{_LOSER}|lose|l"), ("winner", "loser")
    for place in _matching(titles, "partner[12ab]?"):
        before = [role for index, role in roles.items() if index < place and role in pair]
        if titles[place] != "partner":
            roles[place] = pair[titles[place][-1] in "2b"]
        elif before:
            roles[place] = before[-1]
    return sides


def _drop_lone_score(roles: dict[int, str]) -> None:
    """“White's score” with no “Black's score” is the result."""
    halves = [place for place, role in roles.items() if role in ("score1", "score2")]
    if len(halves) == 1:
        roles[halves[0]] = "score" if roles[halves[0]] == "score1" else IGNORED


def _date_places(titles: Cells, roles: dict[int, str], body: list[Cells]) -> list[int]:
    """Columns that could be the date, likeliest first."""
    named, hinted = (_matching(titles, pattern) for pattern in _DATE)
    if named or not set(roles.values()) - {IGNORED}:
        return named
    free = [place for place, role in roles.items() if role == IGNORED]
    return [place for place in hinted if any(map(is_date, samples(body, place)[:5]))] or [
        place for place in free if _mostly(samples(body, place)[:5], "date")
    ]


def _fault(roles: list[str]) -> str | None:
    count = Counter(roles)
    for role in RESULT_ROLES:
        if role != IGNORED and count[role] > (2 if role in NAME_ROLES else 1):
            return f"Too many columns are “{role}”."
    players = count["player1"] or count["player2"]
    first, second = ("player1", "player2") if players else ("winner", "loser")
    if not count[first] or not count[second]:
        return "Results need columns for a winner and a loser, or for two players and a result."
    if count[first] != count[second]:
        return "Each side needs the same number of columns for names."
    if count["score1"] != count["score2"]:
        return "One side's score needs a column for the other side's too."
    if players and count.keys().isdisjoint(("result", "score", "score1", "winner")):
        return "Two players need a column for the result, the score or the winner."
    return None


def _looks_like(cell: str) -> str:
    """“date”, “result”, “number” or “name”."""
    cell = cell.strip()
    if not cell.isdigit() and is_date(cell):
        return "date"
    try:
        if read_outcome(cell).points is not None:
            return "result"
    except Refused:
        return "number"
    return "name" if any(map(str.isalpha, cell)) else "number"


def _mostly(cells: Cells, kind: str) -> bool:
    return sum(_looks_like(cell) == kind for cell in cells) > len(cells) / 2


def _suggest(body: list[Cells]) -> list[str]:
    columns = [filled(list(column)) for column in zip(*body[:20], strict=False)]
    dates, names, results = (
        [place for place, cells in enumerate(columns) if _mostly(cells, kind)]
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
        kinds = [_looks_like(cell) for cell in filled(cells)[:20] if not cell.strip().isalpha()]
        return len(filled(cells)) > 2 and bool(set(kinds) - {"name"})
    used = [(cell, role) for cell, role in zip(cells, roles, strict=False) if cell.strip()]
    names = [key(cell[:200]) for cell, role in used if role in NAME_ROLES]
    others = [cell for cell, role in used if role not in (*NAME_ROLES, "note", "kind", IGNORED)]
    named_winner = "player1" in roles and "winner" in roles and len(set(names)) < len(names)
    return bool(names) and (
        named_winner or (len(used) > 1 and any(_looks_like(cell) != "name" for cell in others))
    )


RESULTS = Subject("results", RESULT_ROLES, _from_header, _suggest, _fault, _is_entry, 2)
