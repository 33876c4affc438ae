"""A Keizer round: those who are present, paired down the ranking."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from ratings.competitions.pairing.colours import claim_to_white, seat_pairs
from ratings.scores.boards import Board, Kind, Round, cards, require_two


def pair_keizer(present: Sequence[int], rounds: Sequence[Round], rematch_gap: int) -> list[Board]:
    """`present` is in ranking order. Nobody meets an opponent of the last `rematch_gap` rounds."""
    require_two(present)
    card_of, waiting, odd = cards(present, rounds), list(present), []
    if len(waiting) % 2:
        times_odd = {p: sum(seat.kind == Kind.BYE for seat in card_of[p].seats) for p in waiting}
        waiting.remove(player := min(reversed(waiting), key=times_odd.__getitem__))
        odd.append(Board(player, first_points=0.0, kind=Kind.BYE))
    recent = rounds[max(len(rounds) - rematch_gap, 0) :]
    met = {
        frozenset(board.players): recency
        for recency, boards in enumerate(recent, 1)
        for board in boards
        if board.kind == Kind.GAME
    }
    pairs = []
    # While each has yet to meet half of those left, no choice can force a rematch further down.
    while len(waiting) > 2 * len(recent) + 2:
        top = waiting.pop(0)
        waiting.remove(other := next(p for p in waiting if frozenset((top, p)) not in met))
        pairs.append((top, other))
    claims = {player: claim_to_white(card_of[player]) for player in present}
    return seat_pairs(pairs + _last_pairs(waiting, met), claims) + odd


def _last_pairs(players: list[int], met: Mapping[frozenset[int], int]) -> list[tuple[int, int]]:
    """The fewest rematches, then the oldest, then the nearest opponent for each from the top."""
    import networkx

    count, graph = len(players), networkx.Graph()
    any_rematch = count * max(met.values(), default=0)
    for a, b in combinations(range(count), 2):
        recency = met.get(frozenset((players[a], players[b])), 0)
        rematch = (any_rematch + recency) * count**count if recency else 0
        graph.add_edge(a, b, weight=rematch + (b - a) * count ** (count - 1 - a))
    matched = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [(players[a], players[b]) for a, b in matched]
