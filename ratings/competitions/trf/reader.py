"""FIDE's Tournament Report File: a line for each player, in fixed columns, with their rounds."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from ratings import names
from ratings.competitions.trf.dates import only_day, read_date, read_round_dates, settle
from ratings.errors import Refused
from ratings.figures import short
from ratings.files.formats.text import check_rows
from ratings.models import systems
from ratings.scores.boards import Board, Colour, Kind, Round, Seat

MAX_ROUNDS = 200
# A comment line, for what TRF has no record for.
OWN_LINE = "### Club Ladder:"

NAME_WIDTH, ROUND_WIDTH = 33, 10
_NAME_START = 14
# Counted from the end of the name.
_RATING, _POINTS, _FIRST_ROUND = slice(0, 6), slice(33, 38), 42
_CELL = re.compile(r"  (?P<opponent>[ 0-9]{3}[0-9]| {4}) (?P<colour>[WB\- ]) (?P<result>.)")

_PLAYED = {"1": 1.0, "=": 0.5, "½": 0.5, "0": 0.0, " ": None, "*": None, "?": None}
_FRIENDLY = {"W": 1.0, "D": 0.5, "L": 0.0}
_UNPLAYED = {"+": 1.0, "-": 0.0}
_ALONE = {
    letter: Seat(kind, points)
    for letters, kind, points in [
        ("U+", Kind.BYE, 1.0),
        ("F1W", Kind.REQUESTED_BYE, 1.0),
        ("H=½D", Kind.REQUESTED_BYE, 0.5),
        ("Z", Kind.REQUESTED_BYE, 0.0),
        ("-0L", Kind.ABSENT, 0.0),
    ]
    for letter in letters
}
# Some programs make an odd field even with a player of such a name.
_STAND_INS = {"bye", "spielfrei", "freilos", "exempt", "descanso", "riposo", "vrij", "walkover"}


@dataclass(frozen=True)
class Player:
    id: int  # What the boards call the player. In a file that was read, the start number.
    name: str
    rating: float | None = None
    points: float | None = None  # As the file states them. Writing adds them up afresh.


@dataclass(frozen=True)
class Tournament:
    name: str
    players: Sequence[Player]
    rounds: Sequence[Round]
    start: date | None = None
    end: date | None = None
    round_dates: Sequence[date | None] = ()  # After reading, one for each round.
    planned_rounds: int | None = None
    system: str = systems.DEFAULT
    colours: bool = True
    is_finished: bool | None = None  # Only a file of our own says.


@dataclass(frozen=True)
class _Entry:
    line: int
    player: Player
    seats: dict[int, Seat]  # By round, from 1.


def read_trf(text: str, start: date | None = None) -> Tournament:
    """Refuses a file in which two lines disagree, or whose results do not give its points.

    `start` replaces the file's own.
    """
    entries: dict[int, _Entry] = {}
    headers: dict[str, tuple[int, str]] = {}
    check_rows(max(text.count("\n"), text.count("\r")))
    for number, line in enumerate(re.split(r"\r{0,2}\n|\r", text), 1):
        line = line.replace("\xa0", " ").lstrip("\ufeff \t").rstrip("\x1a \t")
        with _at(number):
            if line.startswith("001"):
                entry = _read_player(number, line)
                if (first := entries.setdefault(entry.player.id, entry)) is not entry:
                    raise Refused(
                        _("Line %(line)d also has start number %(number)d.")
                        % {"line": first.line, "number": entry.player.id}
                    )
            elif line.startswith(OWN_LINE):
                headers[OWN_LINE] = number, line.removeprefix(OWN_LINE)
            elif not line[3:4].strip():
                headers.setdefault(line[:3].upper(), (number, line[3:]))
    if not entries:
        raise Refused(
            _("This is not a TRF file: no line starts with 001, as a player's line does.")
        )
    people, rounds = _read_rounds(entries)

    def header(code: str) -> str:
        return " ".join(headers.get(code, (0, ""))[1].split())

    def at(code: str) -> AbstractContextManager[None]:
        return _at(headers.get(code, (0, ""))[0])

    with at("042"):
        stated_start = {"given": start} if start else read_date(header("042"))
    with at("052"):
        starts, ends = settle(stated_start, read_date(header("052")))
    with at("042"):
        start = only_day(starts, header("042"))
    with at("052"):
        # The end matters only where there is no start.
        end = None if start and len(ends) > 1 else only_day(ends, header("052"))
    with at("132"):
        dates = headers.get("132", (0, ""))[1]
        round_dates = read_round_dates(dates, len(rounds), near=start or end)
    stated_rounds = header("XXR") or header("142")
    planned = int(stated_rounds) if re.fullmatch("[0-9]{1,3}", stated_rounds) else None
    own = dict(re.findall(r"(\w+)=(\w+)", header(OWN_LINE)))
    with at(OWN_LINE):
        described = f"{header('092')} {header('192')}"
        guessed = systems.guess(described, len(people), max(planned or 0, len(rounds)))
        system = systems.get(own.get("system", guessed.code))
    if not system.allows_requested_byes:
        rounds = [list(map(_sitting_out, boards)) for boards in rounds]
    return Tournament(
        name=one_line(header("012")),
        players=people,
        rounds=rounds,
        start=start,
        end=end,
        round_dates=round_dates,
        planned_rounds=planned,
        system=system.code,
        colours=own.get("colours") != "no",
        is_finished={"yes": True, "no": False}.get(own.get("finished", "")),
    )


def _sitting_out(board: Board) -> Board:
    """Where nobody can ask for a bye, a Z marks the odd player out."""
    is_zero_bye = board.kind == Kind.REQUESTED_BYE and not board.first_points
    return replace(board, kind=Kind.BYE) if is_zero_bye else board


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(_("Line %(line)d: %(reason)s") % {"line": line, "reason": refusal}) from None


def _read_player(number: int, line: str) -> _Entry:
    if not re.fullmatch(r"001 +[1-9][0-9]* *", re.sub(r"(?<= )0+", "", line[:9])):
        raise Refused(
            _("A player's line starts with 001, and has a start number in columns 5 to 8.")
        )
    name_end = _name_end(line)
    rest = line[name_end:]
    rating, points = rest[_RATING].strip(), rest[_POINTS].strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{0,4}", rating):
        raise Refused(
            _("Columns 49 to 52 should hold a rating, not “%(text)s”.") % {"text": rating}
        )
    if not re.fullmatch(r"([0-9]*\.?[0-9]+)?", points):
        raise Refused(
            _("Columns 81 to 84 should hold the points, not “%(text)s”.") % {"text": points}
        )
    starts = range(_FIRST_ROUND, len(rest), ROUND_WIDTH)
    if len(starts) > MAX_ROUNDS:
        raise Refused(_("An event has at most %(most)d rounds.") % {"most": MAX_ROUNDS})
    seats = {n: _read_seat(n, rest[at : at + ROUND_WIDTH]) for n, at in enumerate(starts, 1)}
    player = Player(
        int(line[3:9]),
        names.tidy(line[_NAME_START:name_end]),
        int(rating or 0) or None,
        float(points) if points else None,
    )
    return _Entry(number, player, {n: seat for n, seat in seats.items() if seat})


def _name_end(line: str) -> int:
    """Some programs pad a name by its bytes, so the decimal point shows where the columns are."""
    usual = _NAME_START + NAME_WIDTH
    drift = 2 * sum(not letter.isascii() for letter in line[:usual])
    for end in range(max(_NAME_START, usual - drift), usual + drift + 1):
        if re.fullmatch(r"[ 0-9][0-9][.,][0-9] ", line[end:][_POINTS].ljust(5)):
            return end
    return usual


def _read_seat(number: int, text: str) -> Seat | None:
    if cell := _CELL.fullmatch(text.upper().ljust(ROUND_WIDTH)):
        digits, result = cell["opponent"].strip().lstrip("0"), cell["result"]
        colour = Colour(cell["colour"].lower()) if cell["colour"] in "WB" else None
        if not digits and (result in _ALONE or result == " "):
            return _ALONE.get(result)
        if digits.isdigit() and result in _PLAYED:
            return Seat(Kind.GAME, _PLAYED[result], int(digits), colour)
        if digits.isdigit() and result in _FRIENDLY:
            return Seat(Kind.GAME, _FRIENDLY[result], int(digits), colour, is_friendly=True)
        if digits.isdigit() and result in _UNPLAYED:
            return Seat(Kind.FORFEIT, _UNPLAYED[result], int(digits), colour)
    raise Refused(
        _(
            "Round %(round)d should have an opponent, a colour and a result, such as “12 w 1”, "
            "in their columns. It has “%(text)s”."
        )
        % {"round": number, "text": text.strip()}
    )


def _read_rounds(entries: dict[int, _Entry]) -> tuple[list[Player], list[list[Board]]]:
    stand_ins = {
        number
        for number, entry in entries.items()
        if names.key(entry.player.name) in _STAND_INS
        and not any(seat.points for seat in entry.seats.values())
    }
    people = [entry for number, entry in sorted(entries.items()) if number not in stand_ins]
    count = max((number for entry in people for number in entry.seats), default=0)
    rounds: list[list[Board]] = [[] for _round in range(count)]
    for entry in people:
        with _at(entry.line):
            me = entry.player.id
            for number, seat in _seats_as_stated(entry, stand_ins).items():
                if seat.opponent is None:
                    rounds[number - 1].append(Board(me, None, seat.points, None, seat.kind))
                    continue
                board = _agreed_board(me, seat, number, entries)
                if me < seat.opponent:
                    rounds[number - 1].append(board)
    in_order = [sorted(boards, key=lambda board: board.second is None) for boards in rounds]
    return [entry.player for entry in people], in_order


def _seats_as_stated(entry: _Entry, stand_ins: set[int]) -> dict[int, Seat]:
    """A file does not say what a pairing bye is worth, except through the player's points."""
    seats = {
        number: Seat(Kind.BYE, seat.points or 0.0) if seat.opponent in stand_ins else seat
        for number, seat in entry.seats.items()
    }
    byes = {number: seat for number, seat in seats.items() if seat.kind == Kind.BYE}
    total = sum(seat.points or 0.0 for seat in seats.values())
    if entry.player.points is None or entry.player.points == total:
        return seats
    for worth in (0.5, 0.0):
        if total + sum(worth - (bye.points or 0.0) for bye in byes.values()) == entry.player.points:
            return seats | {number: replace(bye, points=worth) for number, bye in byes.items()}
    raise Refused(
        _(
            "%(name)s is given %(stated)s points, but the results add up "
            "to %(total)s, at 1 for a win and ½ for a draw."
        )
        % {"name": entry.player.name, "stated": short(entry.player.points), "total": short(total)}
    )


def _agreed_board(me: int, mine: Seat, number: int, entries: dict[int, _Entry]) -> Board:
    if mine.opponent == me or mine.opponent not in entries:
        raise Refused(
            _("Round %(round)d names opponent %(opponent)d, who is no other player.")
            % {"round": number, "opponent": mine.opponent}
        )
    other = entries[mine.opponent]
    theirs = other.seats.get(number, Seat())
    fault = None
    if theirs.opponent != me:
        fault = _("This line and line %(line)d disagree about who played whom in round %(round)d.")
    elif mine.colour and mine.colour == theirs.colour:
        fault = _("This line and line %(line)d disagree about the colours in round %(round)d.")
    elif (
        (mine.kind, mine.is_friendly) != (theirs.kind, theirs.is_friendly)
        or (mine.points is None) != (theirs.points is None)
        or (mine.points or 0) + (theirs.points or 0) > 1
    ):
        fault = _("This line and line %(line)d disagree about the result in round %(round)d.")
    if fault:
        raise Refused(fault % {"line": other.line, "round": number})
    if mine.colour == Colour.BLACK or theirs.colour == Colour.WHITE:
        return Board(other.player.id, me, theirs.points, mine.points, mine.kind, mine.is_friendly)
    return Board(me, other.player.id, mine.points, theirs.points, mine.kind, mine.is_friendly)


def one_line(text: str) -> str:  # no-translate
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cs"))
