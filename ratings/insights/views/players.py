from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.http import HttpResponse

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

LINES = 20
OPPONENTS = 10


@page(Who.VIEWERS)
@follows_merges
def player(visit: Visit, member: int) -> HttpResponse:
    person = visit.person(member)
    own = career(visit.club, visit.ladder, member)
    against = visit.number("against")
    if against:
        visit.person(against)
    shown = page_of(
        visit, own.history(against=against, score=describe.SCORES.get(visit.text("result"))), LINES
    )
    return visit.render(
        "insights/player.html",
        person=person,
        player=visit.table.players[member],
        career=own,
        against=against,
        shown=shown,
        details=details(shown.object_list),  # type: ignore[arg-type]
        opponents=page_of(visit, own.opponents, OPPONENTS, "opponents"),
        **_chart(visit, [own]),
    )


@page(Who.VIEWERS)
@follows_merges
def head_to_head(visit: Visit, member: int, rival: int) -> HttpResponse:
    if member == rival:
        raise Refused("Head to head takes two different players.")
    person, other = visit.person(member), visit.person(rival)
    own = career(visit.club, visit.ladder, member)
    shown = page_of(visit, own.history(against=rival), LINES)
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
            lines.append([(x, rating) for x, rating, _ in points])
            days = (describe.full_day(places.day_of(place)) for _, _, place in points)
            whens = ["at the start", *(f"on {day}" for day in islice(days, 1, None))]
            labels.append([f"{whole(p[1])} {when}" for p, when in zip(points, whens, strict=True)])
            names.append(visit.people[each.member].name)
    chart = charts.line_chart(lines, dates=True) if lines else None
    return {"chart": chart, "labels": labels, "charted": names}
