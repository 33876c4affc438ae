"""Reporting the result of one's board."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path

from ratings import describe
from ratings.models import Match
from ratings.services import board_reports
from ratings.services.actors import SCREEN
from ratings.views.access import ACTION, Who, page
from ratings.views.visit import Visit


@page(Who.MEMBERS, ACTION)
def report(visit: Visit, event_id: int, board_id: int) -> HttpResponse:
    match = report_board(visit, board_id)
    if match.disputes:
        visit.tell("The two of you do not agree on the result, so the organiser will decide.")
    else:
        own = describe.own_result(match, visit.me.pk, visit.people)
        visit.tell(f"Your {own} {'counts' if match.is_confirmed else 'is sent'}.")
    return redirect("event", visit.ladder.slug, match.event_id)


def report_board(visit: Visit, board_id: int) -> Match:
    sent, by = visit.request.POST, SCREEN if visit.is_screen else visit.me
    return board_reports.report(
        visit.ladder, board_id, sent.get("pair", ""), sent.get("outcome", ""), by
    )


urlpatterns = [
    path(
        "ladders/<slug:slug>/events/<id:event_id>/boards/<id:board_id>/",
        report,
        name="report_board",
    ),
]
