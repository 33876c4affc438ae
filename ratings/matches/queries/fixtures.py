"""Who has a game of a competition still to play, which a report may fill."""

from ratings.ledger.cache import cached
from ratings.models import Board, Club, Ladder


@cached
def players_with_a_board(club: Club, ladder: Ladder) -> frozenset[int]:
    running = Board.objects.filter(round__event__ladder=ladder, round__event__is_finished=False)
    boards = running.open().select_related("round__event").order_by()
    return frozenset(
        player
        for board in boards
        if not board.round.has_lapsed(club.today)
        for player in board.players
    )
