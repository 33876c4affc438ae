from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.elo.steps import WIN
from ratings.errors import Refused
from ratings.ladders.queries import what_if
from ratings.matches.forms.report import ReportForm, as_typed
from ratings.matches.queries import feed, fixtures, teams
from ratings.matches.services import paired_games, reports
from ratings.matches.services.intake import ASK, AlreadySent, MaybeDuplicate, Submission
from ratings.matches.views import receipts
from ratings.models import Board, Match, Result
from ratings.models.club import new_token
from ratings.models.matches import Source
from ratings.web.access import FORM, Who, page
from ratings.web.ids import id_or_none
from ratings.web.picker import OFFERED, SEATS, lineup, picker, seated, sides
from ratings.web.visit import INVALID, Visit


@page(Who.MEMBERS, FORM, refills=True)
def report(visit: Visit) -> HttpResponse:
    def send(submission: Submission) -> str:
        receipt = reports.submit(visit.ladder, submission, visit.me)
        receipts.tell(visit, receipt)
        return url("result", visit.ladder.slug, receipt.match.pk)

    return report_form(visit, send, _("Report a result"))


@page(Who.MEMBERS, FORM, refills=True)
def edit(visit: Visit, match_id: int) -> HttpResponse:
    own = Match.objects.filter(ladder=visit.ladder, reported_by=visit.me).of(visit.me.pk)
    match = get_object_or_404(own, pk=match_id)
    if not reports.may_edit(match, visit.me):
        raise Refused(_("This result is agreed, or no longer waits. If it is wrong, dispute it."))
    is_off_board = not match.event_id and bool(paired_games.open_boards(match))
    may_fill_board = is_off_board or (match.event_id is not None and match.source == Source.REPORT)

    def send(submission: Submission) -> str:
        outside_event = submission.outside_event if may_fill_board else None
        fixture = submission.fixture if may_fill_board else None
        game = reports.edit(
            match.pk, submission.result, visit.me, submission.answer or ASK, outside_event, fixture
        )
        if game.event_id:
            visit.tell(
                _("Your report is changed. It is your game in %(event)s.") % {"event": game.event}
            )
        else:
            visit.tell(_("Your report is changed."))
        return url("result", visit.ladder.slug, game.pk)

    initial = as_typed(match, visit.me.pk, visit.ladder) | {"outside_event": is_off_board}
    if board := paired_games.board_of(match):
        initial["fixture"] = str(board.pk)
    title = _("Edit your report")
    return report_form(visit, send, title, initial, may_fill_board=may_fill_board, edited=match)


def report_form(
    visit: Visit,
    send: Callable[[Submission], str],
    title: str,
    initial: dict[str, Any] | None = None,
    *,
    may_fill_board: bool = True,
    edited: Match | None = None,
) -> HttpResponse:
    """Shows the form, or hands what was sent to `send` and goes where that says."""
    request, ladder = visit.request, visit.ladder
    is_post = request.method == "POST"
    sent = request.POST if is_post else request.GET
    data: dict[str, Any] = sent.dict() if is_post else (initial or {}) | sent.dict()
    me = None if visit.is_screen else visit.me.pk
    if me:
        data["player"] = me
    if not is_post:
        data["token"] = new_token()
    is_seated = is_post or sent.keys() & SEATS
    groups = sides(sent if is_seated else QueryDict(urlencode(initial or {})))
    form = ReportForm(data, ladder)
    problems = []
    if is_post and "find" not in data:
        try:
            if ladder.doubles:
                form.data.update(seated(groups, me))
            if form.is_valid():
                source = Source.SCREEN if visit.is_screen else Source.REPORT
                return redirect(send(form.as_submission(visit.today, source)))
            problems = form.problems
        except MaybeDuplicate as question:
            return receipts.ask(visit, question, form)
        except Refused as refusal:
            problems = [str(refusal)]
            if isinstance(refusal, AlreadySent):
                form.data["token"] = new_token()

    players, seats = _players(visit, data, groups, me)
    has_players = len(set(seats)) == 2 + 2 * ladder.doubles
    may_fill_board = may_fill_board and fixtures.takes_results(visit.club, ladder)
    is_paired = may_fill_board and not has_players and _is_paired(visit, me)
    return visit.render(
        "matches/report.html",
        INVALID if problems else 200,
        title=title,
        form=form,
        problems=problems,
        may_fill_board=may_fill_board,
        is_paired=is_paired,
        boards=_boards(visit, form, seats, edited) if may_fill_board and has_players else [],
        worth=form.worth(visit.table, seats) if has_players else {},
        **players,
    )


def filled_report(visit: Visit, seats: Mapping[str, int], **more: str) -> str:
    """The address of the report form, with these players chosen."""
    page = "screen_report" if visit.is_screen else "report"
    return f"{url(page, visit.ladder.slug)}?{urlencode({**seats, **more})}"


def _is_paired(visit: Visit, me: int | None) -> bool:
    if me:
        return bool(fixtures.open_fixtures(visit.club, visit.ladder, me))
    return bool(fixtures.all_open(visit.club, visit.ladder))


def _boards(visit: Visit, form: ReportForm, seats: list[int], edited: Match | None) -> list[Board]:
    """Those that the form could fill as it stands."""
    first, second, *partners = seats
    result = Result(first, second, WIN, form.day(visit.today), *partners)  # type: ignore[arg-type]
    sent_at = edited.reported_at if edited else timezone.now()
    draft = Match(**result._asdict(), ladder=visit.ladder, reported_at=sent_at)
    own = paired_games.board_of(edited) if edited else None
    boards = [*filter(None, [own]), *paired_games.open_boards(draft)]
    return paired_games.choices(boards, id_or_none(str(form.data.get("fixture", ""))))


def _players(
    visit: Visit, data: Mapping[str, Any], groups: Mapping[str, list[str]], me: int | None
) -> tuple[dict[str, Any], list[int]]:
    """The lists to choose from, and those who are chosen, in the order of their seats."""
    likely = _likely_opponents(visit, me) if me else teams.recent_players(visit.club, visit.ladder)
    if visit.ladder.doubles:
        everyone = lineup(groups, data, visit.people, likely, without=me)
        own = [*filter(None, [me]), *everyone.ticked["partner"]]
        other = everyone.ticked["opponent"]
        seats = [own[0], other[0], own[1], other[1]] if len(own) == len(other) == 2 else []
        return {"everyone": everyone}, seats
    pickers = {
        seat: picker(seat, data, visit.people, likely, without=me) for seat in SEATS[bool(me) : 2]
    }
    chosen = [each.chosen.id for each in pickers.values() if each.chosen]
    return {"pickers": pickers}, [*filter(None, [me]), *chosen]


def _likely_opponents(visit: Visit, me: int) -> list[int]:
    own = feed.notices(visit.club, visit.ladders, me).waiting
    waiting = (
        each for match in own if match.ladder_id == visit.ladder.pk for each in match.players
    )
    boards = fixtures.open_fixtures(visit.club, visit.ladder, me)
    paired = (each for board in boards for each in board.players)
    recent = feed.recent_opponents(visit.ladder, me, OFFERED)
    return [*waiting, *paired, *recent, *what_if.nearest(visit.table, visit.people, me, OFFERED)]
