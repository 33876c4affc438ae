"""An event's pairings in alphabetical order, to read or to print."""

from django.http import Http404, HttpResponse

from ratings.competitions.queries import by_name
from ratings.competitions.queries.events import event_state
from ratings.web.access import Who, page
from ratings.web.visit import Visit


@page(Who.VIEWERS)
def pairings(visit: Visit, event_id: int) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    state = event_state(visit.club, visit.ladder, event_id)
    if state is None or not state.system.has_crosstable:
        raise Http404
    if number := min(visit.number("round") or 0, len(state.rounds)):
        lines = by_name.of_round(state, number, visit.people)
    else:
        lines = by_name.now(state, visit.people)
    return visit.render("competitions/by_name.html", state=state, number=number, lines=lines)
