"""Writing FIDE's Tournament Report File."""

from django.utils.translation import gettext as _

from ratings.competitions.pairing.standings import standings
from ratings.competitions.trf.reader import (
    NAME_WIDTH,
    OWN_LINE,
    ROUND_WIDTH,
    Player,
    Tournament,
    one_line,
)
from ratings.errors import Refused
from ratings.models import systems
from ratings.scores.boards import Kind, Seat, bye_points, cards


def write_trf(tournament: Tournament) -> str:
    """Start numbers follow the order of the players. A name is cut to its column's 33 letters."""
    players, rounds, system = tournament.players, tournament.rounds, systems.get(tournament.system)
    numbers = {player.id: number for number, player in enumerate(players, 1)}
    card_of = cards(numbers, rounds)
    if len(card_of) > len(numbers):
        raise Refused(_("A board has a player who is not among the event's players."))
    if len(players) > 9999 or any(card.points >= 100 for card in card_of.values()):
        raise Refused(_("A TRF file has room for 9,999 players with 99½ points each, and no more."))
    table = standings(list(numbers), rounds, round_robin=system.has_fixed_opponents)
    ranks = {placing.player: placing.rank for placing in table}
    dates = [f"  {day:%y/%m/%d}" if day else " " * ROUND_WIDTH for day in tournament.round_dates]
    # What a U is worth. Where nobody can ask for a bye, sitting out for nothing is a Z instead.
    bye = bye_points(rounds) or (0.0 if system.allows_requested_byes else 1.0)
    headers = {
        "012": one_line(tournament.name),
        "042": tournament.start and f"{tournament.start:%Y/%m/%d}",
        "052": tournament.end and f"{tournament.end:%Y/%m/%d}",
        "062": len(players),
        "072": sum(bool(_rating(player)) for player in players),
        "092": f"Individual: {system.trf_type}",  # no-translate
        "132": (" " * 85 + "".join(dates)).rstrip(),
        "162": bye != 1 and f" W 1.0    D 0.5    L 0.0    A 0.0    P{bye:4.1f}",
        "XXR": tournament.planned_rounds,
        OWN_LINE: _own_line(tournament),
    }
    lines = [f"{code} {value}" for code, value in headers.items() if value] + [
        f"001 {numbers[player.id]:4}      {cut(player.name):{NAME_WIDTH}} {_rating(player):>4}"
        f"{'':28}{card_of[player.id].points:4.1f} {ranks[player.id]:4}"
        + "".join(_cell(seat, numbers, bye) for seat in card_of[player.id].seats)
        for player in players
    ]
    return "\r\n".join(lines) + "\r\n"


def cut(name: str) -> str:
    """As much of a name as its column holds."""
    return one_line(name)[:NAME_WIDTH]


def _own_line(tournament: Tournament) -> str:
    flags = {"colours": tournament.colours, "finished": tournament.is_finished}
    known = (
        f"{name}={'yes' if flag else 'no'}" for name, flag in flags.items() if flag is not None
    )
    return " ".join([f"system={tournament.system}", *known])


def _rating(player: Player) -> str:
    rating = round(player.rating or 0)
    return str(rating) if 0 < rating <= 9999 else ""


def _cell(seat: Seat, numbers: dict[int, int], bye: float) -> str:
    by_kind = {Kind.GAME: "LDW" if seat.is_friendly else "0=1", Kind.FORFEIT: "-D+"}
    result = " " if seat.points is None else by_kind.get(seat.kind, "ZHF")[round(2 * seat.points)]
    if seat.opponent is not None:
        return f"  {numbers[seat.opponent]:4} {seat.colour} {result}"
    if seat.kind == Kind.BYE and seat.points == bye:
        result = "U"
    return f"  0000 - {'-' if seat.kind == Kind.ABSENT else result}"
