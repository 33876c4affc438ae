from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.errors import Refused
from ratings.ladders.queries import what_if
from ratings.matches.forms.report import ReportForm, as_typed
from ratings.matches.queries import feed, fixtures
from ratings.matches.services import paired_games, reports
from ratings.matches.services.intake import ASK, AlreadySent, MaybeDuplicate, Submission
from ratings.matches.views import receipts
from ratings.models import Match
from ratings.models.club import new_token
from ratings.models.matches import Source
from ratings.web.access import FORM, Who, page
from ratings.web.picker import OFFERED, SEATS, picker
from ratings.web.visit import INVALID, Visit


@page(Who.MEMBERS, FORM, refills=True)
def report(visit: Visit) -> HttpResponse:
    def send(submission: Submission) -> str:
        receipt = reports.submit(visit.ladder, submission, visit.me)
        receipts.tell(visit, receipt)
        return url("result", visit.ladder.slug, receipt.match.pk)

    # Lazy, since it costs a query and a report that goes through shows no form.
    is_paired = SimpleLazyObject(
        lambda: visit.me.pk in fixtures.players_with_a_board(visit.club, visit.ladder)
    )
    return report_form(visit, send, _("Report a result"), may_fill_board=is_paired)


@page(Who.MEMBERS, FORM, refills=True)
def edit(visit: Visit, match_id: int) -> HttpResponse:
    own = Match.objects.filter(ladder=visit.ladder, reported_by=visit.me).of(visit.me.pk)
    match = get_object_or_404(own, pk=match_id)
    if not reports.may_edit(match, visit.me):
        raise Refused(_("This result is agreed, or no longer waits. If it is wrong, dispute it."))
    is_off_board = paired_games.open_board(match) is not None
    may_fill_board = is_off_board or (match.event_id is not None and match.source == Source.REPORT)

    def send(submission: Submission) -> str:
        outside_event = submission.outside_event if may_fill_board else None
        game = reports.edit(
            match.pk, submission.result, visit.me, submission.answer or ASK, outside_event
        )
        if game.event_id:
            visit.tell(
                _("Your report is changed. It is your game in %(event)s.") % {"event": game.event}
            )
        else:
            visit.tell(_("Your report is changed."))
        return url("result", visit.ladder.slug, game.pk)

    initial = as_typed(match, visit.me.pk) | {"outside_event": is_off_board}
    return report_form(visit, send, _("Edit your report"), initial, may_fill_board=may_fill_board)


def report_form(
    visit: Visit,
    send: Callable[[Submission], str],
    title: str,
    initial: dict[str, Any] | None = None,
    *,
    may_fill_board: bool | SimpleLazyObject,
) -> HttpResponse:
    """Shows the form, or hands what was sent to `send` and goes where that says."""
    request = visit.request
    is_post = request.method == "POST"
    data: dict[str, Any] = request.POST.dict() if is_post else (initial or {}) | request.GET.dict()
    if not visit.is_screen:
        data["player"] = visit.me.pk
    if not is_post:
        data["token"] = new_token()
    problems = []
    if is_post and "find" not in data:
        form = ReportForm(data)
        try:
            if form.is_valid():
                source = Source.SCREEN if visit.is_screen else Source.REPORT
                return redirect(send(form.as_submission(visit.today, source)))
            problems = form.problems
        except MaybeDuplicate as question:
            return receipts.ask(visit, question, form)
        except Refused as refusal:
            problems = [str(refusal)]
            if isinstance(refusal, AlreadySent):
                data["token"] = new_token()

    me = None if visit.is_screen else visit.me.pk
    seats = SEATS[0 if visit.is_screen else 1 : 4 if visit.ladder.doubles else 2]
    likely = _likely_opponents(visit, me) if me else []
    return visit.render(
        "matches/report.html",
        INVALID if problems else 200,
        title=title,
        data=data,
        problems=problems,
        may_fill_board=may_fill_board,
        pickers={seat: picker(seat, data, visit.people, likely, without=me) for seat in seats},
    )


def _likely_opponents(visit: Visit, me: int) -> list[int]:
    own = feed.notices(visit.club, visit.ladders, me).waiting
    waiting = (
        each for match in own if match.ladder_id == visit.ladder.pk for each in match.players
    )
    recent = feed.recent_opponents(visit.ladder, me, OFFERED)
    return [*waiting, *recent, *what_if.nearest(visit.table, visit.people, me, OFFERED)]
