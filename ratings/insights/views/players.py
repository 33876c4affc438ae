from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.figures import whole
from ratings.insights.queries.career import career, details, rivalry
from ratings.insights.queries.curves import Curve, curve
from ratings.insights.queries.ladders import ladders_of
from ratings.insights.queries.totals import totals
from ratings.ladders.queries import what_if
from ratings.ledger import describe
from ratings.ledger.table import table
from ratings.positions.views import latest_moves
from ratings.scores.scoring import Method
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
    ladders = ladders_of(visit.club, visit.ladders, member) if len(visit.ladders) > 1 else []
    if member == visit.member_id and ladders and not (visit.ladder in ladders or own.lines):
        return redirect("player", ladders[0].slug, member)
    against, partner = visit.number("against"), visit.number("partner")
    for other in filter(None, (against, partner)):
        visit.person(other)
    score = describe.SCORES.get(visit.text("result"))
    shown = page_of(
        visit,
        own.history(against=against, partner=partner, score=score),
        LINES_PER_PAGE,
    )
    return visit.render(
        "insights/player.html",
        person=person,
        player=visit.table.players[member],
        career=own,
        moves=latest_moves(visit, member),
        tables={
            each: table(visit.club, each)
            for each in visit.ladders
            if each in ladders or each == visit.ladder
        },
        against=against,
        partner=partner,
        shown=shown,
        details=details(shown.object_list),  # type: ignore[arg-type]
        opponents=page_of(visit, own.opponents.most_played, OPPONENTS_PER_PAGE, "opponents"),
        partners=page_of(visit, own.partners.most_played, OPPONENTS_PER_PAGE, "partners"),
        **_scores(visit, member),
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
        record=own.opponents[rival],
        shown=shown,
        details=details(shown.object_list),  # type: ignore[arg-type]
        outcomes=[what_if.outcome(visit.table, (member, rival), result) for result in results],
        **_scores(visit, member, rival),
        **_chart(visit, {each: curve(visit.club, visit.ladder, each) for each in (member, rival)}),
    )


def _scores(visit: Visit, member: int, rival: int | None = None) -> dict[str, Any]:
    is_shown = not visit.people.for_visitor and visit.ladder.scoring.method != Method.NONE
    added = totals(visit.club, visit.ladder, member, rival) if is_shown else []
    return {"shows_scores": is_shown, "totals": added}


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
            label % {"rating": whole(rating), "day": describe.full_day(date.fromordinal(int(x)))}
            for x, rating in points[1:]
        ),
    ]
