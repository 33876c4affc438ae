"""What members and visitors see of a box league."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from markupsafe import Markup

from ratings.addresses import url
from ratings.competitions.boxes import queries, wording
from ratings.competitions.queries.events import EventState, event_state
from ratings.competitions.services import periods
from ratings.errors import Refused
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.models import Club, Entrant, Event
from ratings.web.access import ACTION, Who, page
from ratings.web.jinja import macro
from ratings.web.paging import page_of
from ratings.web.visit import Visit

PAGE_SIZE = 24
BOXES_ON_A_PAGE = 24


def period(visit: Visit, period_id: int) -> HttpResponse:
    state, me = _state(visit, period_id), visit.member_id
    boxes, grids = queries.tables(visit.club, state), _grids(visit.club, state, visit.people)
    own = next((box for box in boxes if any(line.player == me for line in box.lines)), None)
    others = [grid for box, grid in zip(boxes, grids, strict=True) if box is not own]
    boards = state.boards[[each.number for each in state.rounds].index(own.number)] if own else []
    return visit.render(
        "competitions/boxes/period.html",
        **_about(state),
        own=own,
        others=page_of(visit, others, BOXES_ON_A_PAGE),
        own_boards=[board for board in boards if me in board.players],
        fixtures=sum(map(len, state.boards)),
        plays_next=any(
            each.member_id == me and each.status == Entrant.Status.HERE for each in state.entrants
        ),
        later=_later_period(visit.club, state) if state.event.is_finished else None,
    )


@page(Who.VIEWERS)
def sheet(visit: Visit, period_id: int) -> HttpResponse:
    state = _state(visit, period_id)
    grids = _grids(visit.club, state, visit.people)
    return visit.render("competitions/boxes/sheet.html", **_about(state), grids=grids)


@page(Who.VIEWERS)
def past(visit: Visit, period_id: int) -> HttpResponse:
    event = _state(visit, period_id).event
    shown = page_of(visit, queries.periods(event).defer("settings"), PAGE_SIZE)
    return visit.render("competitions/boxes/periods.html", shown=shown)


@page(Who.MEMBERS, ACTION)
def say_next(visit: Visit, period_id: int) -> HttpResponse:
    event = _state(visit, period_id).event
    if (answer := visit.request.POST.get("plays")) not in ("yes", "no"):
        raise Refused(_("Say whether you play in the next period."))
    if later := queries.later_period(event):
        raise Refused(
            _("“%(name)s” opened after you loaded the page. Look at its boxes.") % {"name": later}
        )
    periods.say_next(event, visit.me, answer == "yes", visit.me)
    visit.tell(
        _("You play in the next period.") if answer == "yes" else _("You sit out the next period.")
    )
    return redirect(url("event", visit.ladder.slug, period_id))


def _state(visit: Visit, period_id: int) -> EventState:
    state = event_state(visit.club, visit.ladder, period_id)
    if state is None or state.event.system != queries.SYSTEM:
        raise Http404
    return state


def _about(state: EventState) -> dict[str, Any]:
    return {
        "state": state,
        "event": state.event,
        "options": state.event.options,
        "deadline": queries.deadline_of(state),
        "worth": wording.table_in_words(queries.points_of(state.event)),
    }


@cached
def _later_period(club: Club, state: EventState) -> Event | None:
    return queries.later_period(state.event)


@cached
def _grids(club: Club, state: EventState, people: Roster) -> list[Markup]:
    grid = macro("competitions/boxes/parts.html", "grid")
    return [grid(box, people) for box in queries.tables(club, state)]
