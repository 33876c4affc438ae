"""The roles that a header gives the columns of a table of results."""

import re

from ratings.files.formats import words
from ratings.files.formats.cells import Cells, mostly, samples
from ratings.files.formats.dates import is_date
from ratings.files.formats.games import KINDS
from ratings.files.formats.marks import DRAWN, NO, YES, mark_in_status, mark_of
from ratings.files.formats.options import IGNORED
from ratings.files.formats.scores import is_set
from ratings.files.formats.words import OF

MAX_STATUS_COLUMNS = 5

_PLAYER = f"(?:{words.PERSON}|p|{words.NAME})"
_TEAM = f"(?:{words.TEAM}|t)"
# The first pair that a header holds is taken, so “Home” beside “Player” and “Opponent” is no name.
_SIDES = [
    (f"{_TEAM}(?:1|a|one)", f"{_TEAM}(?:2|b|two)"),
    (words.WHITE, words.BLACK),
    (f"{words.PERSON}|{words.NAME}|challenger|herausforderer", words.OPPONENT),
    (f"{_PLAYER}(?:1|a|one)|first", f"{_PLAYER}(?:2|b|two)|second"),
    (words.HOME, words.AWAY),
    ("red", "blue"),
    ("a(?=[12])", "b(?=[12])"),
]
_WHO = (
    f"(?:{words.TEAM}|{words.PERSON}|p)?s?(?:name)?"
    "(?:[12ab]|offen[cs]e|defen[cs]e|partner)?(?:name)?"
)
_BEFORE_WHO = f"(?:(?:{words.TEAM}|{words.PERSON}|{words.NAME}){OF})?"
_TALLY = f"{words.TALLY}(?:won)?"
_SINGLE = {
    "result": f"(?:match|game|final|spiel|end)?{words.RESULT}|res|wl|wdl|wld|winloss",
    "score": f"(?:match|game|final|set)?{words.SCORE}",
    "note": words.NOTE,
}
_SET = rf"{words.SET}\d\d?(?:score)?|\d\d?(?:st|nd|rd|th|er?|eme|o)?{words.SET}"
_STATUS = (
    "(?:match|game|result|rating)?(?:kind|type|mode|status|state|category)|termination|ending"
    "|art|typ|statut|estado|tipo|stato|статус|тип"
)
_FLAGS = {
    "rated": "rated|ranked|counts(?:forrating)?|counted|forrating|official|gewertet|classee?"
    "|homologuee?|puntuable|valida",
    "friendly": "friendly|casual|unrated|unranked|notrated|practice|amicale?|amistoso|amichevole",
    "forfeit": "forfeit(?:ed)?(?:by)?|walkover|wo|ff|default(?:ed)?|noshow|kampflos|forfait",
    "retired": "retired|retirement|ret|aufgabe|abandon",
    "played": "played|completed|finished|gespielt|jouee?|jugado",
    "void": "void(?:ed)?|cancell?ed|deleted|annulled|postponed|unplayed|notplayed",
}
_DATE = (
    f"(?:match|game|spiel)?{words.DATE}"
    f"(?:played|time|{OF}(?:match|game|partido|partida|jogo)|d+m+y+|m+d+y+)?",
    f"utcdate|played(?:on|at)?|when|{words.DAY}|timestamp|time",
)


def _matching(titles: Cells, pattern: str) -> list[int]:
    return [place for place, title in enumerate(titles) if title and re.fullmatch(pattern, title)]


def roles_from_header(header: Cells, body: list[Cells]) -> list[str]:
    titles = [words.fold(cell[:60]) for cell in header]
    roles = dict.fromkeys(range(len(titles)), IGNORED)
    first, second = _assign_names(titles, roles)
    for role, side, number in (("score1", first, "1|a|for"), ("score2", second, "2|b|against")):
        pattern = (
            f"(?:{side})(?:team|player)?s?{_TALLY}"
            f"|{_TALLY}{OF}(?:{side}|(?:{_PLAYER}|{words.TEAM})?(?:{number}))"
        )
        roles |= dict.fromkeys(_matching(titles, pattern)[:1], role)
    if len(halves := _matching(titles, _TALLY)) == 2 and len({titles[i] for i in halves}) == 1:
        roles |= zip(halves, ("score1", "score2"), strict=True)
    _drop_lone_score(roles)
    # In a knockout, “Draw” may name the bracket, so its cells must say yes or no.
    if "loser" in roles.values():
        for place in _matching(titles, "(?:is|was)?a?(?:drawn?|tied?)")[:1]:
            flags = {flag.lower() for flag in samples(body, place)}
            is_flag = not flags or flags & (DRAWN | NO)
            roles[place] = "draw" if is_flag else IGNORED
    for role, pattern in _SINGLE.items():
        free = [place for place in _matching(titles, pattern) if roles[place] == IGNORED]
        roles |= dict.fromkeys(free[:1], role)
    _assign_sets(titles, roles, body)
    _assign_marks(titles, roles, body)
    _find_named_winner(roles, body)
    roles |= dict.fromkeys(_date_places(titles, roles, body)[:1], "date")
    return list(roles.values())


def _assign_sets(titles: Cells, roles: dict[int, str], body: list[Cells]) -> None:
    places = [place for place in _matching(titles, _SET) if roles[place] == IGNORED]
    cells = [cell for place in places for cell in samples(body, place)]
    # Columns that hold only 1-0 and ½-½ are whole games of chess, not the sets of one match.
    if not cells or any(is_set(cell) and re.search(r"[2-9]|\d\d", cell) for cell in cells):
        roles |= dict.fromkeys(places, "set")
    # One header may stand above several cells.
    for start in [place for place, role in roles.items() if role in ("result", "score")]:
        for place in range(start + 1, len(titles)):
            cells = samples(body, place)
            if titles[place] or not cells or not all(map(is_set, cells)):
                break
            roles[start] = roles[place] = "set"


def _assign_marks(titles: Cells, roles: dict[int, str], body: list[Cells]) -> None:
    for place in _matching(titles, _STATUS)[: MAX_STATUS_COLUMNS - 1]:
        roles[place] = "status"
    for place in _matching(titles, "event")[:1]:
        roles[place] = "status" if any(map(mark_in_status, samples(body, place))) else IGNORED
    for place in _matching(titles, "kind")[:1]:
        kinds = {kind.lower() for kind in samples(body, place)}
        roles[place] = "kind" if not kinds or not kinds.isdisjoint(KINDS) else "status"
    for role, pattern in _FLAGS.items():
        for place in _matching(titles, f"(?:is|was)?(?:{pattern})(?:game|match)?(?:yn)?")[:1]:
            cells = {cell.lower() for cell in samples(body, place)}
            others = [cell for cell in cells - YES - NO if not mark_of(cell)]
            # “Ranked” may hold a place, “Played” a day, and “WO” the winners' offence.
            is_flag = not others or (
                not re.search(r"\d", "".join(others))
                and (len(others) < len(cells) or titles[place].startswith(("rated", "forfeit")))
            )
            if is_flag and roles[place] == IGNORED:
                roles[place] = role


def _find_named_winner(roles: dict[int, str], body: list[Cells]) -> None:
    """A column called “Result” may hold the winner's name."""
    players = [place for place, role in roles.items() if role in ("player1", "player2")]
    if not players or "winner" in roles.values():
        return
    for place in [place for place, role in roles.items() if role == "result"]:
        rows = [row for row in body if len(row) > max(place, *players) and row[place].strip()]
        named = sum(
            words.fold(row[place][:200]) in {words.fold(row[each][:200]) for each in players}
            for row in rows
            if row[place].strip()[0].isalpha()
        )
        if named and named >= len(rows) / 3:
            roles[place] = "winner"


def _assign_names(titles: Cells, roles: dict[int, str]) -> tuple[str, str]:
    """Returns the patterns by which the header calls the two sides."""

    def named(side: str) -> list[int]:
        return _matching(titles, f"{_BEFORE_WHO}(?:{side}){_WHO}")

    winners, losers = named(words.WINNER), named(words.LOSER)
    roles |= dict.fromkeys(winners, "winner")
    for sides in _SIDES:
        ones, twos = map(named, sides)
        # With a third player, the header does not say who was on whose side.
        if ones and twos and not _matching(titles, f"{_PLAYER}(?:3|c|three)"):
            roles |= dict.fromkeys(ones, "player1") | dict.fromkeys(twos, "player2")
            pair = ("player1", "player2")
            break
    else:
        roles |= dict.fromkeys(losers, "loser")
        sides, pair = (f"{words.WINNER}|win|w", f"{words.LOSER}|lose|l"), ("winner", "loser")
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
        return sorted(named, key=lambda place: not samples(body, place))
    free = [place for place, role in roles.items() if role == IGNORED]
    return [place for place in hinted if any(map(is_date, samples(body, place)[:5]))] or [
        place for place in free if mostly(samples(body, place)[:5], "date")
    ]
