"""The screen in the clubhouse."""

from django.contrib.messages import get_messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.competitions.queries import events
from ratings.competitions.views.board_reports import report_board
from ratings.dashboards.views.ladder import render_latest, render_rows
from ratings.ledger.actors import SCREEN
from ratings.matches.queries import fixtures
from ratings.matches.services import reports
from ratings.matches.services.intake import Submission
from ratings.matches.views import receipts
from ratings.matches.views.report import report_form
from ratings.matches.views.teams import teams_page
from ratings.models import Link
from ratings.web.access import ACTION, FORM, Who, page
from ratings.web.visit import Visit

MAX_ROWS = 20
NOTICE_SECONDS = 15


@page(Who.SCREEN)
def screen(visit: Visit) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    top = visit.table.ranked[:MAX_ROWS]
    halves = (top[: MAX_ROWS // 2], top[MAX_ROWS // 2 :])
    response = visit.render(
        "dashboards/screen.html",
        events=events.events_on_show(visit.club, visit.ladder),
        halves=[render_rows(visit, visit.table, half) for half in halves if half],
        latest=render_latest(visit),
        takes_reports=_takes_reports(visit),
    )
    if get_messages(visit.request):  # Nobody leaves this page, so a notice would stay for good.
        response["Refresh"] = NOTICE_SECONDS
    return response


@page(Who.SCREEN, FORM)
def screen_report(visit: Visit) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied

    def send(submission: Submission) -> str:
        receipts.tell(visit, reports.submit(visit.ladder, submission, SCREEN))
        return _address(visit)

    is_paired = bool(fixtures.players_with_a_board(visit.club, visit.ladder))
    return report_form(visit, send, _("Report a result"), may_fill_board=is_paired)


@page(Who.SCREEN)
def screen_teams(visit: Visit) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied
    return teams_page(visit)


@page(Who.SCREEN, ACTION)
def screen_board(visit: Visit, board_id: int) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied
    return report_board(visit, board_id, _address(visit))


def _address(visit: Visit) -> str:
    return url("ladder_screen", visit.ladder.slug)


def _takes_reports(visit: Visit) -> bool:
    return visit.screen_link is not None and visit.screen_link.kind == Link.Kind.KIOSK
