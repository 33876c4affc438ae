"""The result of a board, as a player or the clubhouse screen reports it."""

from datetime import date

from django.utils.translation import gettext as _

from ratings.competitions.services import boards, events
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from ratings.ledger import actors, writing
from ratings.ledger.actors import SCREEN, Actor
from ratings.matches.services import reports
from ratings.matches.services.intake import Answer, Submission
from ratings.models import Board, Ladder, Match
from ratings.models.events import OUTCOMES
from ratings.models.matches import Source
from ratings.scores.score import NO_SCORE, Score

REPORTABLE = {WIN: "first", DRAW: "draw", LOSS: "second"}  # by the first side's points


def find(ladder: Ladder, board_id: int, pair: str) -> Board:
    """`pair` is the `seating` that the page showed."""
    ours = Board.objects.filter(round__event__ladder=ladder).exclude(second=None)
    board = ours.select_related("match", "round__event").filter(pk=board_id).first()
    if board is None or pair != board.seating:
        raise Refused(_("The pairing has changed. Look at your match again."))
    return board


def report(
    ladder: Ladder,
    board_id: int,
    pair: str,
    outcome: str,
    by: Actor,
    played_on: date | None = None,
    answer: Answer | None = None,
    score: Score = NO_SCORE,
) -> Match:
    """From a player or from the clubhouse screen. A board has one game, today's unless dated.

    The score is from the board's first side.
    """
    player = None if by is SCREEN else actors.require_member(by)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        board = find(ladder, board_id, pair)
        if player and player.pk not in board.players:
            raise Refused(_("You can report only your own games."))
        if outcome not in REPORTABLE.values():
            raise Refused(_("Choose the result."))
        result = boards.result_of(board, OUTCOMES[outcome], played_on or club.today)
        if board.game:
            if board.game.kind == Match.Kind.FRIENDLY:  # A board's form does not ask.
                result = result._replace(kind=board.game.kind)
        else:
            if not board.round.takes_late_result(result.played_on):
                events.check_running(board.round.event)
            if not board.is_open:
                raise Refused(_("The organiser has recorded this game as not played."))
        source = Source.BOARD if player else Source.SCREEN
        submission = Submission(boards.scored(ladder, result, score), source, answer, board=board)
        return reports.submit(ladder, submission, by).match
