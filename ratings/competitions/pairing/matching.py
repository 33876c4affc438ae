"""The cheapest way to put a field in pairs, by networkx's weighted matching."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

# Matching every pair of 300 players takes many seconds, so each is first offered only those
# this many places from their own or their natural opponent's. A small field is all within reach.
_FIRST_REACH = 12
_BASE = 10**12  # Larger than any sum of one item of a cost, so that items never carry over.


class Cost(NamedTuple):
    """Any amount of an earlier item outweighs all later ones. Breaches are of firm rules."""

    breaches: int = 0
    bye: int = 0
    score_gap: int = 0
    colour: int = 0
    distance: int = 0


def cheapest_pairs(
    natural: Sequence[int],
    pair_cost: Callable[[int, int], Cost],
    bye_cost: Callable[[int], Cost],
    forced: int = 0,
) -> tuple[list[tuple[int, int]], int | None]:
    """Pairs of places, and the odd one out. `natural` gives each place's ideal opponent.

    The pairs have as few breaches as any can have, of which `forced` are known to be needed.
    """
    pairs, left = cheapest_pairs_leaving(len(natural) % 2, natural, pair_cost, bye_cost, forced)
    return pairs, next(iter(left), None)


def cheapest_pairs_leaving(
    out: int,
    natural: Sequence[int],
    pair_cost: Callable[[int, int], Cost],
    bye_cost: Callable[[int], Cost],
    forced: int = 0,
) -> tuple[list[tuple[int, int]], list[int]]:
    """The same, where `out` places are left unpaired."""
    count = len(natural)
    resting = [bye_cost(place) for place in range(count) if out]
    byes = {(place, count + n): cost for place, cost in enumerate(resting) for n in range(out)}
    unavoidable = forced + sum(sorted(cost.breaches for cost in resting)[:out])
    reach = _FIRST_REACH
    while True:
        costs = byes | {
            (a, b): pair_cost(a, b)
            for a, b in combinations(range(count), 2)
            if min(b - a, abs(b - natural[a]), abs(a - natural[b])) <= reach
        }
        pairs = _match(costs)
        if reach >= count or sum(costs[pair].breaches for pair in pairs) == unavoidable:
            return [(a, b) for a, b in pairs if b < count], [a for a, b in pairs if b >= count]
        reach *= 3


def _match(costs: dict[tuple[int, int], Cost]) -> list[tuple[int, int]]:
    import networkx

    graph = networkx.Graph()
    for pair, cost in costs.items():
        # Whole numbers keep the matching exact, however large they are.
        graph.add_edge(*pair, weight=sum(n * _BASE**i for i, n in enumerate(reversed(cost))))
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
