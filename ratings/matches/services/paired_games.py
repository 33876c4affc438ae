"""A paired game belongs to its board, whichever page it came through."""

from ratings.models import Board, Match


def open_board(match: Match) -> Board | None:
    """The board that a typed result fills: the first that its players have not yet played."""
    if match.event_id or not match.reported_at:
        return None
    if match.kind == Match.Kind.FRIENDLY:
        return None
    theirs = Board.objects.filter(
        first__in=match.players,
        second__in=match.players,
        round__event__ladder=match.ladder_id,
        round__event__is_finished=False,
        round__day__lte=match.played_on,
        round__paired_at__lte=match.reported_at,
    )
    # Most results have no board, and asking for ids alone is far quicker to put into SQL.
    if not (ids := list(theirs.order_by().values_list("pk", flat=True))):
        return None
    paired = Board.objects.filter(pk__in=ids).select_related("match", "round__event")
    # Of two events, tonight's is likelier than the one that runs all season.
    in_order = paired.order_by("-round__event__day", "-round__event_id", "round__number")
    waiting = (each for each in in_order if each.is_open and each.sides == match.sides)
    return next((each for each in waiting if not each.round.has_lapsed(match.played_on)), None)


def claim(match: Match) -> None:
    """Gives a changed result to the open board of its players. The caller saves the match."""
    if board := open_board(match):
        match.event_id = board.round.event_id
        seat(match, board)


def seat(match: Match, board: Board) -> None:
    board.match = match
    board.save(update_fields=["match"])


def release(match: Match) -> None:
    """Opens its board again. The caller saves the match."""
    Board.objects.filter(match=match).update(match=None)
    match.event = None
