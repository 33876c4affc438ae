"""Why players stand where they do."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from ratings.elo import places
from ratings.elo.positions import Move, of_game
from ratings.ledger import positions
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.models import Club, Ladder, Match, PositionEntry, PositionMove
from ratings.positions import explain


class Shift(NamedTuple):
    """What one move, their own or another's, did to a player."""

    move: Move
    before: int
    after: int


class HistoryLine(NamedTuple):
    day: date
    before: int
    after: int
    why: str
    reason: str  # as an admin typed it
    match: int | None


@cached
def shifts(club: Club, ladder: Ladder, member: int, limit: int | None = None) -> list[Shift]:
    """Newest first."""
    return list(islice(_shifts(ladder, member, places.after(club.today)), limit))


def _shifts(ladder: Ladder, member: int, end: int) -> Iterator[Shift]:
    own = PositionMove.objects.filter(ladder=ladder, member=member).order_by("place")
    if (first := own.values_list("place", flat=True).first()) is None:
        return
    position = positions.before(ladder, end).of(member)
    moves = positions.moves_before(ladder, end).filter(place__gte=first)
    for move in map(Move._make, moves.iterator(200)):
        if move.member is None:
            return
        if (before := move.position_before(member, position)) != position:
            yield Shift(move, before, position)
            position = before


def history(shown: list[Shift], people: Roster) -> list[HistoryLine]:
    stored = PositionEntry.objects.filter(pk__in=[x.move.entry for x in shown if x.move.entry])
    reasons = {} if people.for_visitor else dict(stored.values_list("pk", "reason"))
    return [
        HistoryLine(
            places.day_of(move.place),
            before,
            after,
            explain.why(move, people),
            reasons.get(move.entry or 0, ""),
            move.match,
        )
        for move, before, after in shown
    ]


class Effect(NamedTuple):
    players: list[tuple[int, int, int]]  # each with their position before and after
    sentences: list[str]


def effect(ladder: Ladder, match: Match, people: Roster) -> Effect | None:
    """What a match did to positions, or will do once it is confirmed."""
    if not (ladder.by_position and match.is_active):
        return None
    before = positions.before(ladder, match.place)
    if not before.method:
        return None
    game = of_game(match.place, match.pk, match.player1_id, match.player2_id, match.result)
    after, moves = (before, []) if match.is_friendly else before.after(game)
    return Effect(
        [(each, before.of(each), after.of(each)) for each in (game.member, game.opponent)],
        explain.game(game, before, moves, people, is_friendly=match.is_friendly),
    )
