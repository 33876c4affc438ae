from django.http import HttpResponse

from ratings.positions import queries
from ratings.web.access import Who, page
from ratings.web.merged import follows_merges
from ratings.web.paging import page_of
from ratings.web.visit import Visit

LINES_PER_PAGE = 30
MAX_LATEST = 5


@page(Who.VIEWERS)
@follows_merges
def moves(visit: Visit, member: int) -> HttpResponse:
    person = visit.person(member)
    shown = page_of(visit, queries.shifts(visit.club, visit.ladder, member), LINES_PER_PAGE)
    lines = queries.history(list(shown), visit.people)
    return visit.render("positions/moves.html", person=person, shown=shown, lines=lines)


def latest_moves(visit: Visit, member: int) -> list[queries.HistoryLine]:
    """For a player's own page."""
    if not visit.ladder.by_position:
        return []
    return queries.history(
        queries.shifts(visit.club, visit.ladder, member, MAX_LATEST), visit.people
    )
