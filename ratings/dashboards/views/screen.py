"""The screen in the clubhouse."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.competitions.queries import by_name, events
from ratings.competitions.services import taps
from ratings.competitions.views import last_report
from ratings.competitions.views.board_reports import report_board
from ratings.competitions.views.last_report import LastReport
from ratings.dashboards.views.ladder import render_latest, render_rows
from ratings.errors import Refused
from ratings.ledger.actors import SCREEN
from ratings.matches.forms.report import seats_of
from ratings.matches.services import reports
from ratings.matches.services.intake import Submission
from ratings.matches.views import receipts
from ratings.matches.views.report import filled_report, report_form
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
    has_notice = bool(messages.get_messages(visit.request))
    last = last_report.read(visit) if has_notice and _takes_reports(visit) else LastReport()
    response = visit.render(
        "dashboards/screen.html",
        events=events.events_on_show(visit.club, visit.ladder),
        halves=[render_rows(visit, visit.table, half) for half in halves if half],
        latest=render_latest(visit),
        takes_reports=_takes_reports(visit),
        lines_of=partial(
            by_name.now, people=visit.people, just_reported=last.tap and last.tap.match_id
        ),
        tap=last.tap,
        again=_again(visit, last.typed) if last.typed else "",
    )
    if has_notice:  # Nobody leaves this page, so a notice would stay for good.
        response["Refresh"] = NOTICE_SECONDS
    return response


@page(Who.SCREEN, FORM)
def screen_report(visit: Visit) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied

    sent: list[int] = []

    def send(submission: Submission) -> str:
        receipt = reports.submit(visit.ladder, submission, SCREEN)
        receipts.tell(visit, receipt)
        sent.append(receipt.match.pk)
        return _address(visit)

    response = report_form(visit, send, _("Report a result"))
    return last_report.keep(response, LastReport(typed=sent[0])) if sent else response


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


@page(Who.SCREEN, ACTION)
def screen_undo(visit: Visit) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied
    tap, response = last_report.read(visit).tap, redirect(_address(visit))
    try:
        # The button names its tap, so that a page left open cannot undo a later one.
        if tap is None or visit.request.POST.get("tap") != "-".join(map(str, tap)):
            raise taps.too_late()
        taps.undo(tap, SCREEN)
    except Refused as refusal:  # An error page would leave the tablet without its names.
        messages.warning(visit.request, str(refusal))
    else:
        visit.tell(_("That tap is undone."))
    return last_report.keep(response, LastReport())


def _again(visit: Visit, match_id: int) -> str:
    """The address of the report form, with the players of this match."""
    match = visit.ladder.matches.filter(pk=match_id).first()
    if match is None:
        return ""
    seats = seats_of(match.side1, match.side2, match.player1_id)
    return filled_report(visit, seats, answer=f"another {match.pk}")  # no-translate


def _address(visit: Visit) -> str:
    return url("ladder_screen", visit.ladder.slug)


def _takes_reports(visit: Visit) -> bool:
    return visit.screen_link is not None and visit.screen_link.kind == Link.Kind.KIOSK
