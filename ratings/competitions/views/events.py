"""What members and visitors see of events."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from markupsafe import Markup

from ratings.competitions.queries import events
from ratings.competitions.queries.event_ratings import effects
from ratings.competitions.queries.events import EventState
from ratings.competitions.trf.exporting import as_trf
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.models import Club
from ratings.web.access import Who, page
from ratings.web.jinja import macro
from ratings.web.paging import page_of
from ratings.web.visit import Visit

PAGE_SIZE = 30


@page(Who.VIEWERS)
def listing(visit: Visit) -> HttpResponse:
    return visit.render(
        "competitions/events.html", shown=page_of(visit, visit.ladder.events.all(), PAGE_SIZE)
    )


@page(Who.VIEWERS)
def event(visit: Visit, event_id: int) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    state = _state(visit, event_id)
    if own_page := state.system.page(visit, state.event):
        return own_page
    number = min(visit.number("round") or state.round_of(visit.member_id), len(state.rounds))
    context = {
        "state": state,
        "number": number,
        "own": [] if state.event.is_finished else state.boards_of(visit.member_id, number),
        "placing": next((each for each in state.placings if each.player == visit.member_id), None),
        "pairings": _pairings(visit.club, state, number, visit.people) if number else "",
        **state.system.page_context(visit, state),
    }
    if "standings" not in context:
        context["standings"] = _table(visit.club, "standings", state, visit.people)
    return visit.render(state.system.page_template, 200, **context)


@page(Who.VIEWERS)
def crosstable(visit: Visit, event_id: int) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    state = _state(visit, event_id)
    if not state.system.has_crosstable:
        raise Http404
    table = _table(visit.club, "crosstable", state, visit.people)
    return visit.render("competitions/crosstable.html", state=state, table=table)


@page(Who.VIEWERS)
def download(visit: Visit, event_id: int) -> HttpResponse:
    state = _state(visit, event_id)
    if visit.ladder.doubles or not state.system.has_crosstable:
        raise Http404
    name = slugify(state.event.name, allow_unicode=True) or "event"
    return HttpResponse(
        as_trf(visit.club, state, visit.people),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.trf") or ""},
    )


def _state(visit: Visit, event_id: int) -> EventState:
    if state := events.event_state(visit.club, visit.ladder, event_id):
        return state
    raise Http404


@cached
def _pairings(club: Club, state: EventState, number: int, people: Roster) -> Markup:
    return macro("competitions/parts/boards.html", "pairings")(
        state.event, state.boards[number - 1], people
    )


@cached
def _table(club: Club, name: str, state: EventState, people: Roster) -> Markup:
    return macro("competitions/parts/placings.html", name)(state, effects(club, state), people)
