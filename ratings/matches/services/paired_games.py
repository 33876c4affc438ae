"""A paired game belongs to its board, whichever page it came through."""

from collections.abc import Sequence

from django.db.models import Q

from ratings.models import Board, Match, systems


def open_boards(match: Match) -> list[Board]:
    """The boards that a typed result could fill, likeliest first. `match` may be unsaved."""
    if not match.reported_at or match.kind == Match.Kind.FRIENDLY:
        return []
    is_late = Q(
        round__event__system__in=systems.taking_late_results(), round__deadline__gte=match.played_on
    )
    theirs = Board.objects.filter(
        Q(round__event__is_finished=False) | is_late,
        first__in=match.players,
        second__in=match.players,
        round__event__ladder=match.ladder_id,
        round__day__lte=match.played_on,
        round__paired_at__lte=match.reported_at,
    )
    # Most results have no board, and asking for ids alone is far quicker to put into SQL.
    if not (ids := list(theirs.order_by().values_list("pk", flat=True))):
        return []
    paired = Board.objects.filter(pk__in=ids).select_related("match", "round__event")
    # A period that has just closed comes before the next, and tonight's event before the season's.
    in_order = paired.order_by(
        "-round__event__is_finished", "-round__event__day", "-round__event_id", "round__number"
    )
    waiting = (each for each in in_order if each.is_open and each.sides == match.sides)
    return [each for each in waiting if not each.round.has_lapsed(match.played_on)]


def choices(boards: Sequence[Board], chosen: int | None = None) -> list[Board]:
    """One board of each event: the chosen one, or else the first."""
    by_event: dict[int, Board] = {}
    for board in boards:
        if board.pk == chosen or board.round.event_id not in by_event:
            by_event[board.round.event_id] = board
    return list(by_event.values())


def claim(match: Match, chosen: int | None = None) -> None:
    """Gives a changed result to an open board of its players. The caller saves the match."""
    if not match.event_id and (boards := open_boards(match)):
        board = next((each for each in boards if each.pk == chosen), boards[0])
        match.event_id = board.round.event_id
        seat(match, board)


def board_of(match: Match) -> Board | None:
    if not match.event_id:
        return None
    return Board.objects.select_related("round__event").filter(match=match).first()


def seat(match: Match, board: Board) -> None:
    board.match = match
    board.save(update_fields=["match"])


def release(match: Match) -> None:
    """Opens its board again. The caller saves the match."""
    for board in Board.objects.filter(match=match):
        board.match = None
        board.save(update_fields=["match"])
    match.event = None
