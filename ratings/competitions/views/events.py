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

LISTED = 30


@page(Who.VIEWERS)
def listing(visit: Visit) -> HttpResponse:
    return visit.render(
        "competitions/events.html", shown=page_of(visit, visit.ladder.events.all(), LISTED)
    )


@page(Who.VIEWERS)
def event(visit: Visit, event_id: int) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    sheet = _sheet(visit, event_id)
    number = min(visit.number("round") or sheet.round_of(visit.member_id), len(sheet.rounds))
    return visit.render(
        "competitions/event.html",
        sheet=sheet,
        number=number,
        own=[] if sheet.event.is_finished else sheet.boards_of(visit.member_id, number),
        placing=next((each for each in sheet.placings if each.player == visit.member_id), None),
        pairings=_pairings(visit.club, sheet, number, visit.people) if number else "",
        standings=_table(visit.club, "standings", sheet, visit.people),
    )


@page(Who.VIEWERS)
def crosstable(visit: Visit, event_id: int) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    sheet = _sheet(visit, event_id)
    table = _table(visit.club, "crosstable", sheet, visit.people)
    return visit.render("competitions/crosstable.html", sheet=sheet, table=table)


@page(Who.VIEWERS)
def download(visit: Visit, event_id: int) -> HttpResponse:
    sheet = _sheet(visit, event_id)
    name = slugify(sheet.event.name, allow_unicode=True) or "event"
    return HttpResponse(
        as_trf(visit.club, sheet, visit.people),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.trf") or ""},
    )


def _sheet(visit: Visit, event_id: int) -> EventState:
    if sheet := events.sheet(visit.club, visit.ladder, event_id):
        return sheet
    raise Http404


@cached
def _pairings(club: Club, sheet: EventState, number: int, people: Roster) -> Markup:
    return macro("competitions/parts/boards.html", "pairings")(
        sheet.event, sheet.boards[number - 1], people
    )


@cached
def _table(club: Club, name: str, sheet: EventState, people: Roster) -> Markup:
    return macro("competitions/parts/placings.html", name)(sheet, effects(club, sheet), people)
