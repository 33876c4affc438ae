"""The matches of a competition that are still to be played, and that a report may fill."""

from ratings.ledger.cache import cached
from ratings.models import Board, Club, Ladder


def open_fixtures(club: Club, ladder: Ladder, member_id: int | None) -> list[Board]:
    """A member's own, each with `side1`, `side2`, `round` and `round.event` at no query."""
    return _by_player(club, ladder).get(member_id or 0, [])


def players_with_a_board(club: Club, ladder: Ladder) -> frozenset[int]:
    return frozenset(_by_player(club, ladder))


@cached
def all_open(club: Club, ladder: Ladder) -> list[Board]:
    """The newest event's first, and in each event the earliest round's."""
    if not (running := running_events(club, ladder)):
        return []
    boards = Board.objects.filter(round__event__in=running).open()
    in_order = boards.order_by("-round__event_id", "round__number", "number")
    found = in_order.select_related("match", "round__event")
    return [board for board in found if not board.round.has_lapsed(club.today)]


@cached
def running_events(club: Club, ladder: Ladder) -> list[int]:
    return list(ladder.events.filter(is_finished=False).order_by().values_list("pk", flat=True))


@cached
def _by_player(club: Club, ladder: Ladder) -> dict[int, list[Board]]:
    own: dict[int, list[Board]] = {}
    for board in all_open(club, ladder):
        for player in board.players:
            own.setdefault(player, []).append(board)
    return own
