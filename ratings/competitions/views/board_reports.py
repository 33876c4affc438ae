"""Reporting the result of one's board."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.competitions.services import board_reports
from ratings.errors import Refused
from ratings.ledger.actors import SCREEN
from ratings.matches.forms.report import BoardForm
from ratings.matches.services.intake import MaybeDuplicate, Receipt, Verdict
from ratings.matches.views import receipts
from ratings.web.access import ACTION, Who, page
from ratings.web.visit import Visit


@page(Who.MEMBERS, ACTION)
def report(visit: Visit, event_id: int, board_id: int) -> HttpResponse:
    return report_board(visit, board_id, url("event", visit.ladder.slug, event_id))


def report_board(visit: Visit, board_id: int, back: str) -> HttpResponse:
    """Takes a tap on a board's result, and goes back to the page that showed the board."""
    form = BoardForm(visit.request.POST)
    if not form.is_valid():
        raise Refused(_("The date or the result could not be read. Go back and check them."))
    by = SCREEN if visit.is_screen else visit.me
    try:
        match = board_reports.report(visit.ladder, board_id, by=by, **form.cleaned_data)
    except MaybeDuplicate as question:
        return receipts.ask(visit, question, form, back)
    receipts.tell(visit, Receipt(match, Verdict.DISPUTED if match.disputes else Verdict.NEW))
    return redirect(back)
