"""What the secretary of a box league does."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ratings.competitions.boxes import dates, lists, queries, wording
from ratings.competitions.boxes.forms import (
    DeadlineForm,
    FirstPeriodForm,
    NextPeriodForm,
    PointsForm,
)
from ratings.competitions.boxes.points import Preset, games_to_win, preset_points
from ratings.competitions.boxes.preview import NO_BOX, Preview, moves_in, preview_of
from ratings.competitions.boxes.promotion import Boxes
from ratings.competitions.queries.events import EventState, event_state
from ratings.competitions.services import events, periods
from ratings.errors import Refused
from ratings.ledger import writing
from ratings.models import Entrant, Event
from ratings.web.admin.base import Request, people_of, screen, show


def run(request: Request, period_id: int) -> HttpResponse:
    state = _state(request, period_id)
    event, sent = state.event, request.POST
    if not (state.rounds or event.is_finished):
        return _first_period(request, state)
    form = DeadlineForm(
        sent if sent.get("do") == "extend" else None,
        initial={"deadline": queries.deadline_of(state)},
    )
    if form.is_bound:
        if form.is_valid():
            try:
                periods.extend(event, form.cleaned_data["deadline"], request.user)
            except Refused as refusal:
                form.add_error("deadline", str(refusal))
            else:
                messages.success(request, _("The last day is changed."))
                return redirect(request.path)
    elif request.method == "POST":
        if not (act := {"end": periods.close, "reopen": periods.reopen}.get(sent.get("do", ""))):
            raise Refused(_("That is not something that can be done with an event."))
        act(event, request.user)
        return redirect(request.path)
    here = {each.member_id for each in state.entrants if each.status == Entrant.Status.HERE}
    return show(
        request,
        "competitions/boxes/admin/run.html",
        event.name,
        event=event,
        state=state,
        form=form,
        fixtures=sum(map(len, state.boards)),
        joining=len(here - state.seated),
        sitting_out=len(state.seated - here),
        later=queries.later_period(event),
    )


def _first_period(request: Request, state: EventState) -> HttpResponse:
    event, today = state.event, request.club.today
    usual = {"start": today, "deadline": dates.usual_deadline(today, event.options["months"])}
    form = FirstPeriodForm(request.POST or None, initial=usual)

    def open_them(boxes: Boxes) -> Event:
        typed = form.cleaned_data
        periods.open_first(event, boxes, typed["start"], typed["deadline"], request.user)
        return event

    return _preview_then_open(request, state, form, open_them, event.name)


def close(request: Request, period_id: int) -> HttpResponse:
    state = _state(request, period_id)
    event, deadline = state.event, queries.deadline_of(state)
    if event.is_finished or not deadline:
        if request.method == "POST":
            events.check_running(event)
        return redirect("admin:run", period_id)
    start = max(request.club.today, deadline + timedelta(1))
    usual = {
        "name": dates.next_name(event.name, start),
        "deadline": dates.usual_deadline(start, event.options["months"]),
    }
    form = NextPeriodForm(request.POST or None, initial=usual)

    def open_them(boxes: Boxes) -> Event:
        return periods.open_next(event, boxes, by=request.user, **form.cleaned_data)

    title = _("Close “%(name)s”") % {"name": event.name}
    return _preview_then_open(request, state, form, open_them, title)


def _preview_then_open(
    request: Request,
    state: EventState,
    form: forms.Form,
    open_them: Callable[[Boxes], Event],
    title: str,
) -> HttpResponse:
    """What opens is what the page showed, with the admin's moves. Otherwise it is shown again."""
    sent, proposal = request.POST, queries.proposal(request.club, state)
    left_out = [*proposal.sitting_out, *proposal.too_few]
    preview = preview_of(proposal.boxes, left_out)
    if form.is_bound:
        form.full_clean()
        try:
            if (pasted := form.cleaned_data.get("pasted", "")).strip():
                preview = preview_of(lists.read(pasted, state.event.options["size"]), [])
            preview = preview._replace(moves=moves_in(sent.dict(), people_of(request)))
            if form.is_valid() and sent.get("do") == "open":
                if sent.get("seen") == preview.seen:
                    opened = open_them(preview.boxes)
                    messages.success(request, _("“%(name)s” is open.") % {"name": opened})
                    return redirect("admin:run", opened.pk)
                changed = _("The boxes have changed since you looked, so nothing is saved yet.")
                messages.warning(request, changed)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return show(
        request,
        "competitions/boxes/admin/preview.html",
        title,
        event=state.event,
        state=state,
        form=form,
        seen=preview.seen,
        boxes=_rows(request, state, preview, proposal),
        unsettled=sum(game.is_pending or bool(game.disputes) for game in state.games),
    )


def _rows(
    request: Request, state: EventState, preview: Preview, proposal: queries.Proposal
) -> list[tuple[str, list[dict[str, Any]]]]:
    people, tables = people_of(request), queries.tables(request.club, state)
    before = {x.player: (box, place) for box in tables for place, x in enumerate(box.lines, 1)}
    reasons = dict.fromkeys(proposal.sitting_out, _("sits out"))
    reasons |= dict.fromkeys(proposal.too_few, _("played too few"))

    def row(player: int, number: int) -> dict[str, Any]:
        why, way = pgettext("a player in a box league", "new") if tables else "", ""
        if player in before:
            box, place = before[player]
            why = _("was number %(place)d in box %(box)d") % {"place": place, "box": box.number}
            if number not in (NO_BOX, box.number):
                way = "↑" if number < box.number else "↓"
        why = reasons.get(player, why)
        return {
            "id": str(player),
            "name": people[player].name,
            "box": number,
            "why": why,
            "way": way,
        }

    numbered = sorted(preview.numbered.items(), key=lambda each: each[0] == NO_BOX)
    return [
        (
            _("Left out") if number == NO_BOX else queries.box_name(number),
            [row(player, number) for player in players],
        )
        for number, players in numbered
    ]


def points(request: Request, period_id: int) -> HttpResponse:
    event = _state(request, period_id).event
    to_win, sent = games_to_win(event.ladder.scoring), request.POST
    preset = next((each for each in Preset if each == sent.get("preset")), None)
    form = PointsForm(None if preset else sent or None, queries.points_of(event))
    if preset or form.is_valid():
        table = preset_points(preset, to_win) if preset else form.table()
        events.update(event, {"settings": {"points": table}}, request.user)
        messages.success(request, _("The points are saved, and every table follows them."))
        return redirect(request.path)
    presets = [(each.value, wording.preset_name(each, to_win)) for each in Preset]
    title = _("Points in “%(name)s”") % {"name": event}
    context = {"event": event, "form": form, "presets": presets}
    return show(request, "competitions/boxes/admin/points.html", title, **context)


def _state(request: Request, period_id: int) -> EventState:
    ours = Event.objects.filter(system=queries.SYSTEM).select_related("ladder")
    if request.method == "POST":
        # The request's one commit then holds the lock, so what is read here is what is acted on.
        with writing.lock():
            return events.current(get_object_or_404(ours, pk=period_id))
    event = get_object_or_404(ours, pk=period_id)
    return event_state(request.club, event.ladder, event.pk) or events.current(event)


urlpatterns = [
    screen("event/<id:period_id>/close/", close, "close_period"),
    screen("event/<id:period_id>/points/", points, "box_points"),
]
