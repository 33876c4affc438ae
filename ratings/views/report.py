from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils import timezone

from ratings import describe
from ratings.errors import Refused
from ratings.forms.report import ReportForm, as_typed
from ratings.models import Match, Result
from ratings.models.club import new_token
from ratings.queries import feed, what_if
from ratings.services import reports
from ratings.views.access import FORM, Who, page
from ratings.views.picker import OFFERED, SEATS, picker
from ratings.views.visit import INVALID, Visit


@page(Who.MEMBERS, FORM)
def report(visit: Visit) -> HttpResponse:
    def send(result: Result, token: str) -> str:
        started = timezone.now()
        match = reports.report(visit.ladder, result, visit.me, token)
        own = describe.own_result(match, visit.me.pk, visit.people)
        if match.reported_at and match.reported_at < started:
            visit.tell(f"Your {own} was already sent. For a rematch, report again.")
        else:
            visit.tell(f"Your {own} {'counts' if match.is_confirmed else 'is sent'}.")
        return f"{visit.ladder.url}results/{match.pk}/"

    return report_form(visit, send, "Report a result")


@page(Who.MEMBERS, FORM)
def edit(visit: Visit, match_id: int) -> HttpResponse:
    own = Match.objects.filter(ladder=visit.ladder, reported_by=visit.me).of(visit.me.pk)
    match = get_object_or_404(own, pk=match_id)
    if not reports.may_edit(match, visit.me):
        raise Refused("This result no longer waits. If it is wrong, dispute it.")

    def send(result: Result, token: str) -> str:
        reports.edit(match.pk, result, visit.me)
        visit.tell("Your report is changed.")
        return f"{visit.ladder.url}results/{match.pk}/"

    return report_form(visit, send, "Edit your report", as_typed(match, visit.me.pk))


def report_form(
    visit: Visit,
    send: Callable[[Result, str], str],
    title: str,
    initial: dict[str, Any] | None = None,
) -> HttpResponse:
    """Shows the form, or hands what was sent to `send` and goes where that says."""
    request = visit.request
    is_post = request.method == "POST"
    data = request.POST.dict() if is_post else (initial or {}) | request.GET.dict()
    if not visit.is_screen:
        data["player"] = visit.me.pk
    if not is_post:
        data["token"] = new_token()
    problems = []
    if is_post and "find" not in data:
        form = ReportForm(data)
        try:
            if form.is_valid():
                return redirect(send(form.as_result(visit.today), form.cleaned_data["token"]))
            problems = form.problems
        except Refused as refusal:
            problems = [str(refusal)]
            if isinstance(refusal, reports.AlreadySent):
                data["token"] = new_token()

    me = None if visit.is_screen else visit.me.pk
    seats = SEATS[0 if visit.is_screen else 1 : 4 if visit.ladder.doubles else 2]
    likely = _likely_opponents(visit, me) if me else []
    return visit.render(
        "report.html",
        INVALID if problems else 200,
        title=title,
        data=data,
        problems=problems,
        pickers={seat: picker(seat, data, visit.people, likely, without=me) for seat in seats},
    )


def _likely_opponents(visit: Visit, me: int) -> list[int]:
    waiting = (each for match in feed.waiting_for(visit.ladder, me) for each in match.players)
    recent = feed.recent_opponents(visit.ladder, me, OFFERED)
    return [*waiting, *recent, *what_if.nearest(visit.table, visit.people, me, OFFERED)]


urlpatterns = [
    path("ladders/<slug:slug>/report/", report, name="report"),
    path("ladders/<slug:slug>/results/<id:match_id>/edit/", edit, name="edit_report"),
]
