"""A paired game belongs to its board, and counts once, whichever page it came through."""

from django.db.models import Q

from ratings.errors import Refused
from ratings.models import Board, Ladder, Match


def claim(match: Match) -> None:
    """Gives a typed result to the open board of its players, or refuses a second report of one."""
    if match.event_id or not match.reported_at or match.kind == Match.Kind.FRIENDLY:
        return
    theirs = Board.objects.filter(
        Q(round__event__is_finished=False)
        | Q(round__day=match.played_on)
        | Q(match__played_on=match.played_on),
        first__in=match.players,
        second__in=match.players,
        round__event__ladder=match.ladder_id,
        round__day__lte=match.played_on,
        round__paired_at__lte=match.reported_at,
    )
    # Most results have no board, and asking for ids alone is far quicker to put into SQL.
    if not (ids := list(theirs.order_by().values_list("pk", flat=True))):
        return
    paired = Board.objects.filter(pk__in=ids).select_related("match", "round__event")
    for board in (newest_first := list(paired.order_by("-round_id"))):
        event = board.round.event
        if board.is_open and not (event.is_finished or board.round.has_lapsed(match.played_on)):
            match.event_id = event.pk
            match.save(update_fields=["event"])
            paired.filter(pk=board.pk).update(match=match)
            return
    if match.is_pending:
        for board in newest_first:
            _refuse_repeat(board, match)


def _refuse_repeat(board: Board, match: Match) -> None:
    game, event = board.game, board.round.event
    if game and match.played_on in (game.played_on, board.round.day):
        is_same = game.points_of(board.first_id) == match.points_of(board.first_id)
        # Afterwards it may be a rematch, and an admin who confirms is warned of a duplicate.
        is_unchecked = match.ladder.confirmation != Ladder.Confirmation.ADMIN
        if not event.is_finished or (is_same and is_unchecked):
            raise Refused(
                f"This game is already in, from round {board.round.number} of {event}. If its "
                "result is wrong, say so on the event’s page. If you played one more rated game "
                "that day, ask an admin to enter it."
            )
