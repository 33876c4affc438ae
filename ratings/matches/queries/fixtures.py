"""The matches of a competition that are still to be played, and that a report may fill."""

from ratings.ledger.cache import cached
from ratings.models import Board, Club, Event, Ladder, systems


def open_fixtures(club: Club, ladder: Ladder, member_id: int | None) -> list[Board]:
    """A member's own, each with `side1`, `side2`, `round` and `round.event` at no query."""
    own = _without_a_match(club, ladder, member_id) if member_id else []
    return [board for board in own if board.first_points is None]


def players_with_a_board(club: Club, ladder: Ladder) -> frozenset[int]:
    return frozenset(player for board in all_open(club, ladder) for player in board.players)


def all_open(club: Club, ladder: Ladder) -> list[Board]:
    """The newest event's first, and in each event the earliest round's."""
    return [board for board in _without_a_match(club, ladder) if board.first_points is None]


def bye_of(club: Club, ladder: Ladder, member_id: int) -> Board | None:
    has_one = any(not board.second_id for board in _without_a_match(club, ladder, member_id))
    return byes(club, ladder).get(member_id) if has_one else None


@cached
def byes(club: Club, ladder: Ladder) -> dict[int, Board]:
    """By player, in each event's first round with a match to play. The newer event comes first."""
    current = {each.round.event_id: each.round_id for each in reversed(all_open(club, ladder))}
    return {
        board.first_id: board
        for board in reversed(_without_a_match(club, ladder))
        if not board.second_id and board.round_id in current.values()
    }


@cached
def takes_results(club: Club, ladder: Ladder) -> bool:
    """Whether it has an event with boards that a report, even a late one, might fill."""
    late = ladder.events.filter(system__in=systems.taking_late_results())
    return bool(running_events(club, ladder)) or late.exists()


@cached
def running_events(club: Club, ladder: Ladder) -> dict[int, Event]:
    return {event.pk: event for event in ladder.events.filter(is_finished=False).order_by()}


@cached
def _without_a_match(club: Club, ladder: Ladder, member_id: int | None = None) -> list[Board]:
    """The ladder page reads this after every write, so the query is plain and Python sorts."""
    if not (running := running_events(club, ladder)):
        return []
    boards = Board.objects.filter(round__event__in=list(running)).without_a_match()
    if member_id:
        boards = boards.involving(member_id)
    found = list(boards.select_related("round").order_by())
    for board in found:
        board.round.event = running[board.round.event_id]
    live = (board for board in found if not board.round.has_lapsed(club.today))
    return sorted(live, key=lambda each: (-each.round.event_id, each.round.number, each.number))
