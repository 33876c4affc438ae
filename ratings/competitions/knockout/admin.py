"""The organiser's page of a knock-out. Results are entered as in any event."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.competitions.admin import round_page
from ratings.competitions.knockout import sheet
from ratings.competitions.knockout.forms import DeadlinesForm, DrawForm
from ratings.competitions.knockout.queries import Draw, draw_of
from ratings.competitions.pairing.bracket import Key, Section
from ratings.competitions.queries.event_field import field_of
from ratings.competitions.queries.events import EventState, event_state
from ratings.competitions.services import events, knockouts
from ratings.errors import Refused
from ratings.ledger.roster import Roster
from ratings.models import Event
from ratings.models.systems import strongest_first
from ratings.web.admin.base import Request, people_of, show
from ratings.web.ids import parse_id

SHARED_ACTIONS = (None, "save", "finish", "reopen")


def run(request: Request, event: Event) -> HttpResponse | None:
    """It leaves to the usual page what every event does."""
    sent, action = request.POST, request.POST.get("do")
    if request.method == "POST" and action in SHARED_ACTIONS:
        return None
    state = event_state(request.club, event.ladder, event.pk) or events.current(event)
    if action == "draw" or not (draw := draw_of(request.club, state)):
        return _draw_page(request, state)
    deadlines = DeadlinesForm(sent if action == "deadlines" else None, state.rounds)
    match action:
        case None:
            return _page(request, state, draw, deadlines)
        case "deadlines":
            if deadlines.is_valid():
                try:
                    knockouts.set_deadlines(event, deadlines.changes, request.user)
                except Refused as refusal:
                    deadlines.add_error(None, str(refusal))
            if deadlines.errors:
                return _page(request, state, draw, deadlines)
            messages.success(request, _("The deadlines are saved."))
        case "keep" | "again":
            choice = knockouts.keep_as_played if action == "keep" else knockouts.play_again
            key = parse_id(sent.get("section", "")), parse_id(sent.get("tie", ""))
            choice(event, key, request.user)
            messages.success(request, _("The draw is settled."))
        case "undraw":
            knockouts.undo_draw(event, request.user)
            messages.success(request, _("The draw is undone."))
        case _:
            raise Refused(_("That is not something that can be done with an event."))
    return redirect(request.path)


def _draw_page(request: Request, state: EventState) -> HttpResponse:
    event, people = state.event, people_of(request)
    players = [people[each] for each in strongest_first(field_of(request.club, state).ratings)]
    form = DrawForm(request.POST if request.method == "POST" else None, players)
    if form.is_valid():
        try:
            knockouts.make_draw(event, request.user, form.cleaned_data["seeding"], form.numbers)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The draw is made."))
            return redirect(request.path)
    template = "competitions/knockout/admin/draw.html"
    return show(request, template, event.name, event=event, form=form, here=len(players))


def _page(
    request: Request, state: EventState, draw: Draw, deadlines: DeadlinesForm
) -> HttpResponse:
    people = people_of(request)
    return round_page.render(
        request,
        state,
        deadlines=deadlines,
        changed=[_changed(draw, key, people) for key in draw.followed.held],
        champion=people.names(draw.winner_of(Section.MAIN)),
        can_undo=not draw.results,
    )


def _changed(draw: Draw, key: Key, people: Roster) -> dict[str, object]:
    return {
        "section": int(key[0]),
        "number": key[1],
        "title": sheet.title(draw, key, people),
        "later": [sheet.title(draw, each, people) for each in draw.followed.held[key]],
        "is_kept": key in draw.kept,
    }
