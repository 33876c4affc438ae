"""What a game played now would do. It runs the ledger's own arithmetic, and saves nothing."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from ratings.elo import places
from ratings.elo.positions import Positions, of_game
from ratings.elo.replay import rate_game
from ratings.elo.rules import MAX_WEIGHT
from ratings.elo.steps import DRAW, LOSS, WIN, Game, Step
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.ledger.table import EPSILON, Table
from ratings.models import Club
from ratings.scores.score import Score
from ratings.scores.scoring import Scoring

MAX_NEAR = 8
MAX_CANDIDATES = 40  # how many of the nearest are tried for a win that gains a place


class Outcome(NamedTuple):
    steps: Sequence[Step]  # the player's, the opponent's, then their partners'
    rank: int | None
    passes: list[int]
    falls_behind: list[int]
    next_up: Step | None  # whoever is then just above

    @property
    def own(self) -> Step:
        return self.steps[0]


def results(table: Table) -> tuple[float, ...]:
    return (WIN, DRAW, LOSS) if table.rules.draws else (WIN, LOSS)


def steps(
    table: Table, seats: Sequence[int], result: float, margin: int | None = None
) -> Sequence[Step]:
    """`seats` are the player and the opponent, then their partners."""
    game = Game(places.after(table.day) - 1, 0, seats[0], seats[1], result, *seats[2:])
    return rate_game(game._replace(margin=margin), table.players, table.rules)


def outcome(
    table: Table, seats: Sequence[int], result: float, margin: int | None = None
) -> Outcome:
    own, *others = after = steps(table, seats, result, margin)
    if table.positions:
        return _by_position(table.positions, after, result)
    then = table.after_a_game
    if then.why_unranked(own):
        return Outcome(after, None, [], [], None)
    others = [other for other in others if not then.why_unranked(other)]

    def is_above(rival: float, rating: float) -> bool:
        return rival > rating + EPSILON

    higher = then.above(own.rating)
    start, end = sorted((higher, then.above(own.before)))
    crossed = [each for each in then.ranked[start:end] if each.member not in seats]
    passes, falls_behind = (crossed, []) if own.change > 0 else ([], crossed)
    for other in others:
        was = bool(then.rank(other.member)) and is_above(other.before, own.before)
        now = is_above(other.rating, own.rating)
        if was != now:
            (passes if was else falls_behind).append(other)
    if own.head_start:  # They never stood on the rating that the game starts from.
        passes, falls_behind = [], []

    bystanders = then.ranked[max(higher - len(seats) - 1, 0) : higher]
    ahead = [other for other in others if is_above(other.rating, own.rating)]
    # `higher` counts this game's own players at their old ratings.
    counted_already = sum((then.rank(seat) or higher + 1) <= higher for seat in seats)
    nearest = [each for each in bystanders if each.member not in seats] + ahead
    return Outcome(
        after,
        higher - counted_already + len(ahead) + 1,
        [each.member for each in passes],
        [each.member for each in falls_behind],
        min(nearest, key=lambda each: each.rating, default=None),
    )


class Margin(NamedTuple):
    """A win and a loss by one margin, or by several that weigh the same."""

    size: int
    scores: list[Score]  # the winner's; none where the ladder's are too many to list
    win: Outcome
    loss: Outcome


def by_margin(table: Table, seats: Sequence[int], scoring: Scoring) -> list[Margin]:
    """Each possible score, widest first, or else a spread of margins where they count."""
    found: list[tuple[int, list[Score]]] = []
    if scoring.winning_scores:
        for _, alike in groupby(scoring.winning_scores, lambda s: table.rules.weight(s.margin)):
            scores = list(alike)
            found.append((scores[-1].margin or 0, scores))
    elif usual := table.rules.usual_margin:
        widest = scoring.to_win or ceil(usual * MAX_WEIGHT**2)
        sizes = {1, *(min(ceil(usual * times), widest) for times in (0.5, 1, 2, MAX_WEIGHT**2))}
        found = [(size, []) for size in sorted(sizes, reverse=True)]
    return [
        Margin(size, scores, outcome(table, seats, WIN, size), outcome(table, seats, LOSS, size))
        for size, scores in found
    ]


def _by_position(now: Positions, after: Sequence[Step], result: float) -> Outcome:
    member, opponent = (step.member for step in after)
    then, _moves = now.after(of_game(0, None, member, opponent, result))
    if not then.of(member):
        return Outcome(after, None, [], [], None)
    was_above = now.order[: now.of(member) - 1] if now.of(member) else now.order
    is_above = then.order[: then.of(member) - 1]
    passes = sorted(set(was_above) - set(is_above), key=then.of)
    falls_behind = sorted(set(is_above) - set(was_above), key=then.of)
    return Outcome(after, then.of(member), passes, falls_behind, None)


def nearest(table: Table, people: Roster, member: int, most: int) -> list[int]:
    """Possible opponents, the closest on the ladder first. Unranked members fill up a short
    list.
    """
    rating = table.players[member].rating
    middle = table.index(member)

    def distance(other: Step) -> float:
        return abs(table.index(other.member) - middle if table.positions else other.rating - rating)

    around = table.ranked[max(middle - most, 0) : middle + most + 1]
    found = [
        each.member
        for each in sorted(around, key=distance)
        if each.member != member and not people[each.member].hidden
    ]
    if len(found) < most:
        known = {member, *found}
        found += [each.id for each in people.current[: 2 * most + 1] if each.id not in known]
    return found[:most]


class Around(NamedTuple):
    near: list[list[Step]]  # for each opponent, highest first: their state, then each own outcome
    climbs: list[int]  # the opponents against whom one win gains a place


def around(table: Table, people: Roster, member: int) -> Around:
    return _around(table.club, table, people, member)


@cached
def _around(club: Club, table: Table, people: Roster, member: int) -> Around:
    opponents = nearest(table, people, member, MAX_CANDIDATES)
    near = sorted(
        (table.players[each] for each in opponents[:MAX_NEAR]), key=lambda each: -each.rating
    )
    if table.positions:
        near.sort(key=lambda each: table.index(each.member))
    rank = table.rank(member) or 0
    return Around(
        [
            [rival, *(steps(table, (member, rival.member), each)[0] for each in results(table))]
            for rival in near
        ],
        [each for each in opponents if (outcome(table, (member, each), WIN).rank or rank) < rank],
    )
