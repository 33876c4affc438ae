"""The result of a board, as a player or the clubhouse screen reports it."""

from ratings.errors import Refused
from ratings.models import Board, Ladder, Match, Member, Result
from ratings.models.events import OUTCOMES
from ratings.services import actors, boards, events, reports, writing
from ratings.services.actors import SCREEN, Actor

REPORTABLE = ("first", "draw", "second")


def report(ladder: Ladder, board_id: int, pair: str, outcome: str, by: Actor) -> Match:
    """From a player or from the clubhouse screen. A board has one game.

    `pair` is the two ids that the page showed, such as "3-7", since seats can be swapped.
    """
    player = None if by is SCREEN else actors.require_member(by)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        ours = Board.objects.filter(round__event__ladder=ladder).exclude(second=None)
        board = ours.select_related("match", "round__event").filter(pk=board_id).first()
        if board is None or pair != f"{board.first_id}-{board.second_id}":
            raise Refused("The pairing has changed. Look at your board again.")
        if player and player.pk not in board.players:
            raise Refused("You can report only your own games.")
        if outcome not in REPORTABLE:
            raise Refused("Choose the result.")
        result = boards.result_of(board, OUTCOMES[outcome], club.today)
        if board.game:
            return _report_again(board.game, result, ladder, player)
        events.check_running(board.round.event)
        if not board.is_open:
            raise Refused("The organiser has recorded this game as not played.")
        board.match = reports.report(ladder, result, by, event=board.round.event_id)
        board.save(update_fields=["match"])
        return board.match


def _report_again(game: Match, result: Result, ladder: Ladder, by: Member | None) -> Match:
    scored = result.result if game.player1_id == result.player1_id else 1 - result.result
    if scored == game.result:
        if by and reports.may_agree(game, ladder, by):
            reports.agree(game.pk, game.version, by)
    elif by is None:
        raise Refused("This board already has another result. Tell the organiser.")
    elif reports.may_edit(game, by):
        reports.edit(game.pk, game.as_result._replace(result=scored), by)
    elif not game.disputes:
        own = result.result if by.pk == result.player1_id else 1 - result.result
        word = {1.0: "win", 0.5: "draw", 0.0: "loss"}[own]
        reports.dispute(game.pk, f"I reported a {word} for this board.", by)
    game.refresh_from_db()
    return game
