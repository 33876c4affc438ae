"""A casual night, where scores play no part in the pairing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ratings.competitions.pairing.colours import claim_to_white, seat_pairs
from ratings.competitions.pairing.matching import Cost, cheapest_pairs
from ratings.scores.boards import Board, Kind, Round, cards, require_two

# A game against someone met lately is as poor a pairing as one across this many rating points.
MET_LATELY_GAP = 300


def pair_casual(
    present: Mapping[int, float],
    rounds: Sequence[Round],
    met_lately: Iterable[tuple[int, int]] = (),
) -> list[Board]:
    """Near-rated pairs, the strongest first, and last whoever sits out, for no point.

    `rounds` are tonight's, finished or not, and `met_lately` has a pair for each recent game
    before tonight. Nobody meets twice in a night if that can be avoided. The one to sit out has
    done so least tonight and, among those, has played most.
    """
    require_two(present)
    players = sorted(present, key=lambda player: (-present[player], player))
    card_of = cards(players, rounds)
    tonight = [Counter(game.opponent for game in card_of[player].games) for player in players]
    lately = Counter(frozenset(pair) for pair in met_lately)
    sat_out = [sum(seat.kind == Kind.BYE for seat in card_of[player].seats) for player in players]

    def pair_cost(a: int, b: int) -> Cost:
        gap = round(present[players[a]] - present[players[b]])
        meetings = lately[frozenset((players[a], players[b]))]
        return Cost(tonight[a][players[b]], distance=gap**2 + meetings * MET_LATELY_GAP**2)

    def bye_cost(place: int) -> Cost:
        # Sitting out again is worse than a rematch on every board.
        unfair = sat_out[place] * len(players) * len(rounds)
        return Cost(unfair, bye=len(rounds) - tonight[place].total())

    pairs, odd_one = cheapest_pairs(range(len(players)), pair_cost, bye_cost)
    claims = {player: claim_to_white(card_of[player]) for player in players}
    boards = seat_pairs([(players[a], players[b]) for a, b in pairs], claims)
    if odd_one is not None:
        boards.append(Board(players[odd_one], first_points=0.0, kind=Kind.BYE))
    return boards
