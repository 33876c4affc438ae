"""Pairing a round, changing it by hand, and undoing it."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import count

from django.utils.translation import gettext as _

from ratings.competitions import audit
from ratings.competitions.queries.event_field import drawn_field
from ratings.competitions.queries.events import EventState
from ratings.competitions.services import boards, events
from ratings.errors import Refused
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.models import Board, Club, Entrant, Event, MatchChange, Round
from ratings.models.events import BOARD_SEATS, MAX_ROUNDS
from ratings.scores.boards import Board as PlainBoard
from ratings.scores.boards import Kind

Status = Entrant.Status


def pair(
    event: Event, number: int, by: Actor, *, allow_rematch: bool = False, day: date | None = None
) -> bool:
    """Pairs this round, unless it already is. Returns whether it did."""
    actors.require_admin(by)
    state = events.current(event)
    if number <= len(state.rounds):
        return False
    # Pairing can take seconds, in which every other write would wait for the lock.
    _check_ready(state, number)
    system, field = state.system, drawn_field(Club.current(), state)
    paired = system.pair(field, allow_rematch)
    with writing.lock() as club, events.running(event) as (state, _ladder):
        if number <= len(state.rounds):
            return False
        _check_ready(state, number)
        if (now := drawn_field(club, state)) != field or state.system is not system:
            paired = state.system.pair(now, allow_rematch)
        made = state.event.rounds.create(number=number, day=day or club.today)
        playing = state.next_boards.values() if state.system.pairs_whoever_is_free else ()
        Board.objects.bulk_create(numbered(made, paired, {board.number for board in playing}))
        state.event.entrants.filter(status=Status.BYE).update(status=Status.HERE)
        events.store_draw(state, now.lots)
        if number == 1:
            Event.objects.filter(pk=event.pk).update(day=made.day)
        return True


def numbered(
    round_: Round, paired: Iterable[PlainBoard], taken: Collection[int] = ()
) -> list[Board]:
    made = []
    for number, plain in zip((n for n in count(1) if n not in taken), paired, strict=False):
        made.append(board := Board(round=round_, number=number))
        board.set_plain(plain)
    return made


def undo(event: Event, round_id: int, by: Actor) -> None:
    """Takes the latest round away, and voids its results."""
    actors.require_admin(by)
    with events.running(event) as (state, ladder):
        latest = _latest(state, round_id)
        boards.cancel_games(
            [each.game for each in latest if each.game], by, MatchChange.Reason.ROUND_UNDONE
        )
        asked = [board.first_id for board in latest if board.kind == Kind.REQUESTED_BYE]
        state.event.entrants.filter(member__in=asked, status=Status.HERE).update(status=Status.BYE)
        if len(state.rounds) == 1:
            state.event.entrants.update(lot=None)
        audit.ROUND_UNDONE.log(by, ladder=ladder, round=len(state.rounds), name=state.event.name)
        state.rounds[-1].delete()


def swap(
    event: Event, round_id: int, one: int, other: int, by: Actor, seen: str | None = None
) -> bool:
    """Two players change seats, even if one has none. Returns whether that makes a rematch.

    `seen` is the seating that the page showed, so that a second tap does not swap them back.
    """
    actors.require_admin(by)
    with events.running(event) as (state, _ladder):
        touched = _boards_of(state, round_id, one, other)
        if seen not in (None, boards.seating(state.boards[-1])):
            raise Refused(
                _("The seats changed after you opened the page, and stay as they are now.")
            )
        is_one_board = len(touched) == 1 and set(touched[0].players) == {one, other}
        if state.system.has_fixed_opponents and not is_one_board:
            raise Refused(
                _("The draw is fixed: only the two players of one match can change sides.")
            )
        if not touched:
            raise Refused(_("Neither of them plays in this round."))
        if any(board.kind == Kind.REQUESTED_BYE for board in touched):
            raise Refused(_("One of them asked for a bye, which cannot go to someone else."))
        swapped = {one: other, other: one}
        for board in touched:
            for seat, player in zip(BOARD_SEATS, board.seats, strict=True):
                setattr(board, f"{seat}_id", swapped.get(player or 0, player))
            board.match, board.agreed_at = None, board.agreed_at if is_one_board else None
            board.save()
        return _has_rematch(state, touched)


def add_board(event: Event, round_id: int, first: int, second: int, by: Actor) -> bool:
    """For two who came late or had a bye. Returns whether that makes a rematch."""
    actors.require_admin(by)
    with events.running(event) as (state, ladder):
        if ladder.doubles:
            raise Refused(_("In doubles, pair another round: it takes whoever is free."))
        byes = _boards_of(state, round_id, first, second)
        if state.system.has_fixed_opponents or any(board.second_id for board in byes):
            raise Refused(_("A new match is for two players without one, and not in a fixed draw."))
        Board.objects.filter(pk__in=[board.pk for board in byes]).delete()
        last = max((board.number for board in state.boards[-1] if board.second_id), default=0)
        state.rounds[-1].boards.filter(number__gt=last).update(number=last + 2)
        board = state.rounds[-1].boards.create(number=last + 1, first_id=first, second_id=second)
        return _has_rematch(state, [board])


def _latest(state: EventState, round_id: int) -> list[Board]:
    if not state.rounds or state.rounds[-1].pk != round_id:
        raise Refused(_("That round is no longer the latest. Look at the event again."))
    return state.boards[-1]


def _boards_of(state: EventState, round_id: int, *players: int) -> list[Board]:
    if len({entrant.member_id for entrant in state.entrants}.intersection(players)) < 2:
        raise Refused(_("Choose two different players of this event."))
    theirs = [each for each in _latest(state, round_id) if set(players) & set(each.players)]
    for board in theirs:
        if board.second_id and not board.is_open:
            raise Refused(
                _("Match %(board)d of round %(round)d has a result. Clear that first.")
                % board.numbers
            )
    return theirs


def _has_rematch(state: EventState, changed: Sequence[Board]) -> bool:
    meetings = {board.sides for board in changed}
    earlier = (board for each in state.boards[:-1] for board in each)
    return any(board.outcome.kind == Kind.GAME and board.sides in meetings for board in earlier)


def _check_ready(state: EventState, number: int) -> None:
    events.check_running(state.event)
    if number != len(state.rounds) + 1:
        raise Refused(
            _("Round %(round)d comes next. Look at the event again.")
            % {"round": len(state.rounds) + 1}
        )
    if state.is_all_paired or number > MAX_ROUNDS:
        raise Refused(_("Round %(round)d was the last one.") % {"round": len(state.rounds)})
    if state.system.needs_results_to_pair and state.unfinished:
        board = state.unfinished[0]
        if board.is_disputed:
            raise Refused(_("Match %(board)d of round %(round)d is in dispute.") % board.numbers)
        raise events.no_result_yet(board)
