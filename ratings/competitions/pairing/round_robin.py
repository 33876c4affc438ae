"""Everyone plays everyone, by the Berger tables."""

from collections.abc import Sequence

from ratings.competitions.pairing.engine import berger_table
from ratings.scores.boards import Board, Kind, require_two


def pair_round_robin(players: Sequence[int], *, double: bool = False) -> list[list[Board]]:
    """Every round of the event, for players in their drawn order. A bye scores nothing."""
    require_two(players)
    table = berger_table(len(players))
    if double:
        returns = [[(black, white) for white, black in pairs] for pairs in table]
        # Unless these two change places, someone has one colour three times across the turn.
        table[-2:] = reversed(table[-2:])
        table += returns
    return [_boards(pairs, players) for pairs in table]


def _boards(pairs: list[tuple[int, int]], players: Sequence[int]) -> list[Board]:
    nobody = len(players)
    return [Board(players[a], players[b]) for a, b in pairs if nobody not in (a, b)] + [
        Board(players[min(pair)], first_points=0.0, kind=Kind.BYE)
        for pair in pairs
        if nobody in pair
    ]
