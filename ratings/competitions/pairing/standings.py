"""An event's table, with its tie-breaks and its crosstable."""

from collections.abc import Sequence
from dataclasses import dataclass

from ratings.competitions.pairing.engine import tie_breaks
from ratings.scores.boards import Round, Seat, cards


@dataclass(frozen=True)
class Placing:
    player: int
    rank: int  # Shared by players whom no tie-break parts: 1, 2, 2, 4.
    points: float
    buchholz: float | None  # None in a round robin, where all have the same opponents.
    sonneborn_berger: float | None  # None outside chess.
    direct_encounter: int  # The place among those still tied, or 0 if their games part nobody.
    seats: tuple[Seat, ...]  # One for each round.
    difference: int = 0  # What they scored less what they conceded. Not in chess.


def standings(
    players: Sequence[int], rounds: Sequence[Round], *, round_robin: bool = False
) -> list[Placing]:
    """The players and anyone else with a board, best first; those level keep their given order.

    The order is points, Buchholz, Sonneborn-Berger, then direct encounter. Unplayed rounds count
    as in FIDE's tie-break rules of March 2026:

    - In a Swiss, a bye, forfeit or absence is a game against a stand-in who has the player's own
      score, but no more than the forfeiting opponent's or, with no opponent, half the rounds.
    - In an opponent's score, rounds missed with no later return count as draws.
    - In a round robin, a forfeit counts as a game, and a bye or an absence as nothing.

    A game without a result counts as an absence. A round that is paired but has no result yet
    does not count at all, its bye included.
    """
    card_of = cards(players, rounds)
    if not card_of:
        return []
    counted = begun(rounds)
    codes = ["PTS", "SB", "DE"] if round_robin else ["PTS", "BH", "SB", "DE"]
    table = [
        Placing(p, rank, by["PTS"], by.get("BH"), by["SB"], int(by["DE"]), card_of[p].seats)
        for p, (rank, by) in tie_breaks(list(card_of), counted, codes, round_robin).items()
    ]
    return sorted(table, key=lambda placing: placing.rank)


def begun(rounds: Sequence[Round]) -> list[Round]:
    """Without the latest rounds, as long as they have no result."""
    counted = list(rounds)
    while counted and _not_begun(counted[-1]):
        counted.pop()
    return counted


def _not_begun(boards: Round) -> bool:
    return {board.unfinished for board in boards if board.second is not None} == {True}
