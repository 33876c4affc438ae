"""Reporting the result of one's board."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.competitions.forms import BoardForm
from ratings.competitions.services import board_reports, taps
from ratings.competitions.views import last_report
from ratings.competitions.views.last_report import LastReport
from ratings.errors import Refused
from ratings.ledger.actors import SCREEN
from ratings.matches.forms.score import ScoreForm
from ratings.matches.services.intake import MaybeDuplicate, Receipt, Verdict
from ratings.matches.views import receipts
from ratings.models import Board
from ratings.scores.scoring import Method
from ratings.web.access import ACTION, Who, page
from ratings.web.visit import INVALID, Visit


@page(Who.MEMBERS, ACTION)
def report(visit: Visit, event_id: int, board_id: int) -> HttpResponse:
    return report_board(visit, board_id, url("event", visit.ladder.slug, event_id))


def report_board(visit: Visit, board_id: int, back: str) -> HttpResponse:
    """Takes a board's result, and goes back to the page that showed the board."""
    sent = visit.request.POST
    form = BoardForm(sent)
    if not form.is_valid():
        raise Refused(_("The date or the result could not be read. Go back and check them."))
    told = form.cleaned_data
    if visit.ladder.scoring.method != Method.NONE and not told["outcome"]:
        board = board_reports.find(visit.ladder, board_id, told["pair"])
        is_turned = not visit.is_screen and visit.me.pk in board.side2
        scores = ScoreForm(sent, visit.ladder)
        if "more" in sent or not scores.is_valid():
            return _ask_for_score(visit, board, scores, is_turned, back)
        points, score = scores.points, scores.scoreline
        if is_turned:
            points, score = 1 - points, score.flipped()
        told |= {"outcome": board_reports.REPORTABLE[points], "score": score}
        form.fields.update(scores.fields)  # so that a question sends the score again
    response = redirect(back)
    try:
        if visit.is_screen:
            last = last_report.read(visit).tap
            match, tap = taps.tap(visit.ladder, board_id, by=SCREEN, last=last, **told)
            if tap is None or tap != last:  # The time to undo runs from the first of two taps.
                last_report.keep(response, LastReport(tap))
        else:
            match = board_reports.report(visit.ladder, board_id, by=visit.me, **told)
    except MaybeDuplicate as question:
        return receipts.ask(visit, question, form, back)
    receipts.tell(visit, Receipt(match, Verdict.DISPUTED if match.disputes else Verdict.NEW))
    return response


def _ask_for_score(
    visit: Visit, board: Board, form: ScoreForm, is_turned: bool, back: str
) -> HttpResponse:
    errors = [] if "more" in form.data else form.errors.values()
    problems = [problem for each in errors for problem in each]
    sides = (board.side2, board.side1) if is_turned else (board.side1, board.side2)
    return visit.render(
        "competitions/score.html",
        INVALID if problems else 200,
        board=board,
        form=form,
        problems=problems,
        sides=[visit.people.names(side) for side in sides],
        back=back,
    )
