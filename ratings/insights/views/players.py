from datetime import date
from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.figures import whole
from ratings.insights.queries.career import career, details, rivalry
from ratings.insights.queries.curves import Curve, curve
from ratings.ladders.queries import what_if
from ratings.ledger import describe
from ratings.web import charts
from ratings.ledger.cache import per_language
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
        **_chart(visit, {member: own.curve}),
    )


@page(Who.VIEWERS)
@follows_merges
def head_to_head(visit: Visit, member: int, rival: int) -> HttpResponse:
    if member == rival:
        raise Refused(_("Head to head takes two different players."))
    person, other = visit.person(member), visit.person(rival)
    own = rivalry(visit.club, visit.ladder, member, rival)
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
        **_chart(visit, {each: curve(visit.club, visit.ladder, each) for each in (member, rival)}),
    )


def _chart(visit: Visit, curves: dict[int, Curve]) -> dict[str, Any]:
    """The ratings over time, and for each point a label that touch or the keyboard brings up."""
    lines = [points for points in curves.values() if points]
    return {
        "chart": charts.line_chart(lines, dates=True) if lines else None,
        "labels": [_labels(points) for points in lines],
        "charted": [visit.people[member].name for member, points in curves.items() if points],
    }


def _labels(points: Curve) -> list[str]:
    label = _("%(rating)s on %(day)s")
    return [
        _("%(rating)s at the start") % {"rating": whole(points[0][1])},
        *(
            label % {"rating": whole(rating), "day": _day(int(x))}
            for x, rating in points[1:]
        ),
    ]


@per_language
def _day(ordinal: int) -> str:
    """Wording a chart's days takes as long as reading its games, and no write changes them."""
    return describe.full_day(date.fromordinal(ordinal))
