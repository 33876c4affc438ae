"""A knock-out as it stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ratings.competitions.pairing import bracket
from ratings.competitions.pairing.bracket import Key, Result, Section, Shape, Verdict, Way
from ratings.competitions.queries.events import EventState
from ratings.elo.steps import DRAW
from ratings.ledger.cache import cached
from ratings.models import Board, Club, Entrant, Round
from ratings.scores.boards import Kind


@dataclass(eq=False)
class Draw:
    shape: Shape
    sides: dict[int, tuple[int, ...]]  # each seed's members
    rounds: list[Round]
    boards: dict[Key, list[Board]]  # oldest first, for a drawn game is followed by another
    verdicts: dict[Key, Verdict]
    kept: set[Key]
    gone: set[int]  # seeds

    @cached_property
    def results(self) -> dict[Key, Result]:
        """Of each tie that has been played, even if only to a draw."""
        played = {key: [b for b in each if not b.is_open] for key, each in self.boards.items()}
        return {key: self._result(boards) for key, boards in played.items() if boards}

    @cached_property
    def published(self) -> bracket.Bracket:
        return bracket.resolve(self.shape, self.verdicts)

    @cached_property
    def followed(self) -> bracket.Followed:
        return bracket.follow(self.shape, self.verdicts, self.results, self.gone)

    @property
    def ties(self) -> bracket.Bracket:
        return self.followed.bracket

    @property
    def questions(self) -> list[Key]:
        """The ties on which the organiser has yet to choose."""
        return [key for key in self.followed.held if key not in self.kept]

    def winner_of(self, section: Section) -> tuple[int, ...]:
        final = self.ties.get((section, 1))
        return self.sides.get(final.winner or 0, ()) if final else ()

    def seed_of(self, member: int | None) -> int | None:
        return next((seed for seed, side in self.sides.items() if member in side), None)

    def is_turned(self, board: Board) -> bool:
        """Whether a played board has its tie's lower side first."""
        upper, _lower = self.published[board.section, board.number].sides
        return board.side1 != self.sides[upper or 0]

    def _result(self, boards: Sequence[Board]) -> Result:
        if not (board := deciding(boards)):
            return Result()
        first, second, kind = board.outcome
        if first is None or second is None:
            return Result(is_disputed=True)
        points = (second, first) if self.is_turned(board) else (first, second)
        return Result(points, kind == Kind.FORFEIT)


def shape_of(sides: int, settings: Mapping[str, Any]) -> Shape:
    return Shape(sides, bool(settings.get("third_place")), bool(settings.get("plate")))


def fresh_draw(state: EventState) -> Draw | None:
    event = state.event
    columns = "number", "member", "partner", "member__left_on", "partner__left_on"
    if not (seeds := list(event.seeds.values_list(*columns))):
        return None
    sides = {row[0]: tuple(filter(None, row[1:3])) for row in seeds}
    boards = defaultdict(list)
    for board in sorted((b for each in state.boards for b in each), key=lambda b: b.pk):
        boards[board.section, board.number].append(board)
    decided = {(each.section, each.number): each for each in event.decided_ties.all()}
    verdicts = {key: Verdict(t.first, t.second, t.winner, Way(t.way)) for key, t in decided.items()}
    withdrawn = {e.member_id for e in state.entrants if e.status == Entrant.Status.WITHDRAWN}
    gone = {seed for seed, side in sides.items() if withdrawn.intersection(side)}
    # A merge can leave one member with two places, and the lower is given up.
    best = {member: seed for seed, side in reversed(sides.items()) for member in side}
    gone.update(seed for seed, side in sides.items() if any(best[each] != seed for each in side))
    if event.is_finished:  # Who leaves or returns after the end changes nothing.
        conceded = (each for each in verdicts.values() if each.way == Way.WITHDRAWAL)
        gone.update(seed for each in conceded for seed in each[:2] if seed != each.winner)
    else:
        gone.update(row[0] for row in seeds if any(row[3:]))
    kept = {key for key, each in decided.items() if each.is_kept}
    shape = shape_of(len(sides), event.options)
    return Draw(shape, sides, state.rounds, dict(boards), verdicts, kept, gone)


@cached
def draw_of(club: Club, state: EventState) -> Draw | None:
    return fresh_draw(state)


def deciding(boards: Sequence[Board]) -> Board | None:
    """The first that was not drawn, though it may be in dispute."""
    return next((b for b in boards if not b.is_open and b.outcome.first != DRAW), None)
