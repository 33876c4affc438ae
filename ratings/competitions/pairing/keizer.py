"""Keizer's ranking: each place has a value, and a win is worth the opponent's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, lcm
from operator import mul
from typing import NamedTuple

from ratings.scores.boards import Kind, Round

TOP_VALUE_PER_PLAYER = Fraction(3, 2)


class Rules(NamedTuple):
    top_value: int | None = None
    odd_share: Fraction = Fraction(2, 3)
    absence_share: Fraction = Fraction(1, 3)
    max_absences: int | None = None  # that score

    @property
    def unit(self) -> int:
        """Every share is a whole number of these parts, so that equal totals are exactly equal."""
        return lcm(2, self.odd_share.denominator, self.absence_share.denominator)

    def values(self, order: Sequence[int]) -> dict[int, int]:
        """The last place is worth at least 1, whatever the top value is set to."""
        top = max(self.top_value or ceil(TOP_VALUE_PER_PLAYER * len(order)), len(order))
        return {player: top - place for place, player in enumerate(order)}


class Term(NamedTuple):
    """What one round gives a player: some parts of someone's value."""

    kind: Kind
    points: float | None  # of a game or a forfeit, once known
    parts: int
    whose: int


@dataclass(frozen=True)
class Line:
    """A player's line of the table, with all that its total is made of."""

    player: int
    rank: int
    points: float
    next_value: int
    rank_before: int  # the latest round
    terms: Sequence[Term]  # one for each round
    values: Mapping[int, int]  # everyone's, before the latest round
    unit: int

    def share(self, term: Term) -> Fraction:
        return Fraction(term.parts, self.unit)

    def worth(self, term: Term) -> float:
        return term.parts * self.values[term.whose] / self.unit


def ranking(seeds: Sequence[int], rounds: Sequence[Round], rules: Rules) -> list[Line]:
    """The table after the last round. A player is in it from the first round that seats them."""
    unit = rules.unit
    terms = _terms(rounds, rules)
    # How many parts of whose value each player has. Their own counts once to begin with.
    held = {player: defaultdict(int, {player: unit}) for player in terms}
    totals: dict[int, int] = {}
    order: list[int] = []
    before: list[int] = []
    values: dict[int, int] = {}
    for index in range(len(rounds)):
        for player, own in terms.items():
            if (term := own[index]).parts:
                held[player][term.whose] += term.parts
        new = terms.keys() - order
        present = (player for player in new if terms[player][index].kind != Kind.ABSENT)
        before = joined(order, present, seeds)
        values = rules.values(before)
        totals = {each: _total(held[each], values) for each in before}
        # Equal totals keep their order.
        order = sorted(before, key=totals.__getitem__, reverse=True)
    now, was = rules.values(order), {each: rank for rank, each in enumerate(before, 1)}
    return [
        Line(each, rank, totals[each] / unit, now[each], was[each], terms[each], values, unit)
        for rank, each in enumerate(order, 1)
    ]


def joined(order: Sequence[int], present: Iterable[int], seeds: Sequence[int]) -> list[int]:
    """The ranking with each newcomer directly below the nearest seed above them who is in it."""
    ranked, known = list(order), set(order)
    new = set(present) - known
    above = None
    for player in (*seeds, *sorted(new.difference(seeds))):
        if player in new:
            ranked.insert(0 if above is None else ranked.index(above) + 1, player)
        if player in new or player in known:
            above = player
    return ranked


def seeded(seeds: Sequence[int], new: Collection[int], ratings: Mapping[int, float]) -> list[int]:
    """Each new player directly after the one who is nearest above them in rating, or level."""
    order = list(seeds)
    for player in sorted(new, key=lambda each: (-ratings[each], each)):
        higher = [each for each in reversed(order) if ratings[each] >= ratings[player]]
        order.insert(order.index(min(higher, key=ratings.__getitem__)) + 1 if higher else 0, player)
    return order


def _terms(rounds: Sequence[Round], rules: Rules) -> dict[int, list[Term]]:
    """For everyone who has had a seat, a term for each round."""
    unit = rules.unit
    for_odd, for_absence = int(rules.odd_share * unit), int(rules.absence_share * unit)
    seated: dict[int, dict[int, Term]] = defaultdict(dict)
    for index, boards in enumerate(rounds):
        for board in boards:
            first, second = board.first, board.second
            if second is None:
                seated[first][index] = Term(Kind.BYE, None, for_odd, first)
                continue
            sides = (first, board.first_points, second), (second, board.second_points, first)
            for player, points, other in sides:
                seated[player][index] = Term(board.kind, points, int((points or 0) * unit), other)
    terms = {}
    for player, own in seated.items():
        missed = [index for index in range(len(rounds)) if index not in own]
        absent = Term(Kind.ABSENT, None, 0, player)
        own.update(dict.fromkeys(missed[: rules.max_absences], absent._replace(parts=for_absence)))
        terms[player] = [own.get(index, absent) for index in range(len(rounds))]
    return terms


def _total(parts: Mapping[int, int], values: Mapping[int, int]) -> int:
    return sum(map(mul, parts.values(), map(values.__getitem__, parts)))
