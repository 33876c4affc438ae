"""The screen in the clubhouse."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from ratings import describe
from ratings.models import Link, Result
from ratings.queries import events
from ratings.services import reports
from ratings.services.actors import SCREEN
from ratings.views.access import ACTION, FORM, Who, page
from ratings.views.board_reports import report_board
from ratings.views.ladder import drawn_latest, drawn_rows
from ratings.views.report import report_form
from ratings.views.visit import Visit

ROWS = 20


@page(Who.SCREEN)
def screen(visit: Visit) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    top = visit.table.ranked[:ROWS]
    halves = (top[: ROWS // 2], top[ROWS // 2 :])
    shown = events.on_show(visit.ladder, visit.today)
    return visit.render(
        "screen.html",
        sheets=list(filter(None, (events.sheet(visit.club, visit.ladder, pk) for pk in shown))),
        halves=[drawn_rows(visit, visit.table, half) for half in halves if half],
        latest=drawn_latest(visit),
        takes_reports=_takes_reports(visit),
    )


@page(Who.SCREEN, FORM)
def screen_report(visit: Visit) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied

    def send(result: Result, token: str) -> str:
        match = reports.report(visit.ladder, result, SCREEN, token)
        visit.tell(f"{describe.headline(match, visit.people)}. An admin will confirm it.")
        return reverse("ladder_screen", args=[visit.ladder.slug])

    return report_form(visit, send, "Report a result")


@page(Who.SCREEN, ACTION)
def screen_board(visit: Visit, board_id: int) -> HttpResponse:
    if not _takes_reports(visit):
        raise PermissionDenied
    visit.tell(f"{describe.headline(report_board(visit, board_id), visit.people)}.")
    return redirect("ladder_screen", visit.ladder.slug)


def _takes_reports(visit: Visit) -> bool:
    return visit.screen_link is not None and visit.screen_link.kind == Link.Kind.KIOSK


urlpatterns = [
    path("screen/", screen, name="screen"),
    path("screen/<slug:slug>/", screen, name="ladder_screen"),
    path("screen/<slug:slug>/report/", screen_report, name="screen_report"),
    path("screen/<slug:slug>/boards/<id:board_id>/", screen_board, name="screen_board"),
]
