from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import whole
from ratings.insights.queries.career import Career, career, details
from ratings.ladders.queries import what_if
from ratings.ledger import describe
from ratings.web import charts
from ratings.web.access import Who, page
from ratings.web.merged import follows_merges
from ratings.web.paging import page_of
from ratings.web.visit import Visit

LINES_PER_PAGE = 20
OPPONENTS_PER_PAGE = 10


@page(Who.VIEWERS)
@follows_merges
def player(visit: Visit, member: int) -> HttpResponse:
    person = visit.person(member)
    own = career(visit.club, visit.ladder, member)
    against = visit.number("against")
    if against:
        visit.person(against)
    shown = page_of(
        visit,
        own.history(against=against, score=describe.SCORES.get(visit.text("result"))),
        LINES_PER_PAGE,
    )
    return visit.render(
        "insights/player.html",
        person=person,
        player=visit.table.players[member],
        career=own,
        against=against,
        shown=shown,
        details=details(shown.object_list),  # type: ignore[arg-type]
        opponents=page_of(visit, own.opponents, OPPONENTS_PER_PAGE, "opponents"),
        **_chart(visit, [own]),
    )


@page(Who.VIEWERS)
@follows_merges
def head_to_head(visit: Visit, member: int, rival: int) -> HttpResponse:
    if member == rival:
        raise Refused(_("Head to head takes two different players."))
    person, other = visit.person(member), visit.person(rival)
    own = career(visit.club, visit.ladder, member)
    shown = page_of(visit, own.history(against=rival), LINES_PER_PAGE)
    can_play = not (visit.ladder.doubles or person.left_on or other.left_on)
    results = what_if.results(visit.table) if can_play else ()
    return visit.render(
        "insights/head_to_head.html",
        person=person,
        other=other,
        record=own.record(rival),
        shown=shown,
        details=details(shown.object_list),  # type: ignore[arg-type]
        outcomes=[what_if.outcome(visit.table, (member, rival), result) for result in results],
        **_chart(visit, [own, career(visit.club, visit.ladder, rival)]),
    )


def _chart(visit: Visit, careers: Sequence[Career]) -> dict[str, Any]:
    """The ratings over time, and for each point a label that touch or the keyboard brings up."""
    lines, labels, names = [], [], []
    for each in careers:
        if each.rated:
            points = each.curve
            lines.append([(x, rating) for x, rating, _place in points])
            labels.append(_labels(points))
            names.append(visit.people[each.member].name)
    chart = charts.line_chart(lines, dates=True) if lines else None
    return {"chart": chart, "labels": labels, "charted": names}


def _labels(points: Sequence[tuple[float, float, int]]) -> list[str]:
    start, *later = [
        {"rating": whole(rating), "day": describe.full_day(places.day_of(place))}
        for _x, rating, place in points
    ]
    label = _("%(rating)s on %(day)s")
    return [_("%(rating)s at the start") % start, *(label % point for point in later)]
