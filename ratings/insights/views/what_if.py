from django.http import HttpResponse

from ratings.ladders.queries import what_if
from ratings.web.access import Who, page
from ratings.web.picker import OFFERED, SEATS, picker
from ratings.web.visit import Visit


@page(Who.VIEWERS)
def preview(visit: Visit) -> HttpResponse:
    table, people = visit.table, visit.people
    seats = SEATS[: 4 if visit.ladder.doubles else 2]
    asked = {seat: visit.number(seat) for seat in seats}
    for member in filter(None, asked.values()):
        visit.person(member)
    leaders = [
        each.member for each in table.ranked[: 2 * OFFERED] if not people[each.member].hidden
    ]
    player = asked["player"] or visit.member_id or next(iter(leaders), None)
    near = what_if.nearest(table, people, player, OFFERED) if player else []

    # An empty seat gets the nearest rival, so that the page always has something to show.
    spare = (each for each in near if each not in asked.values())
    chosen = {"player": player} | {seat: asked[seat] or next(spare, None) for seat in seats[1:]}
    if chosen["opponent"] == player and visit.request.htmx:
        chosen["opponent"] = next(spare, None)
    data = {**visit.request.GET.dict(), **chosen}
    pickers = {seat: picker(seat, data, people, near, without=player) for seat in seats[1:]}
    pickers["player"] = picker("player", data, people, filter(None, [visit.member_id, *leaders]))

    ids = [each.chosen.id for seat in seats if (each := pickers[seat]).chosen]
    results = what_if.results(table) if len(set(ids)) == len(seats) else ()
    return visit.render(
        "insights/what_if.html",
        pickers=pickers,
        seats=dict(zip(seats, ids, strict=False)),
        is_complete=len(ids) == len(seats),
        outcomes=[what_if.outcome(table, ids, result) for result in results],
        margins=what_if.by_margin(table, ids, visit.ladder.scoring) if results else [],
        around=what_if.around(table, people, ids[0]) if results and len(seats) == 2 else None,
    )
