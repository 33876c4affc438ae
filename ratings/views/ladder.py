from datetime import date
from functools import lru_cache

from django.http import Http404, HttpResponse
from django.urls import path
from markupsafe import Markup

from ratings.elo.steps import Step
from ratings.models import Ladder
from ratings.models.ladders import RECENT
from ratings.queries import challenges, events, feed, rows
from ratings.queries.roster import Roster
from ratings.queries.table import Table, table
from ratings.views.access import Who, page
from ratings.views.jinja import macro
from ratings.views.paging import page_of
from ratings.views.visit import Visit

ROWS = 100
LATEST = 6


@page(Who.VIEWERS)
def ladder(visit: Visit) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    now = table(visit.club, visit.ladder, visit.date("as_of"))
    group, unranked = visit.number("group"), visit.text("show") == "unranked"
    if group and group not in visit.people.groups:
        raise Http404
    shown = page_of(visit, rows.listed(now, visit.people, visit.text("q"), group, unranked), ROWS)
    players = list(shown)
    me = visit.member_id
    own = now.players.get(me or 0)
    if own and own not in players and not (visit.text("q") or group or unranked):
        is_above = players and own.rating > players[0].rating and now.rank(own.member)
        players.insert(0 if is_above else len(players), own)
    return visit.render(
        "ladder.html",
        now=now,
        shown=shown,
        rows=drawn_rows(visit, now, players),
        has_own_row=own in players,
        group=group,
        unranked=unranked,
        waiting=feed.waiting_for(visit.ladder, me) if me else [],
        my_board=events.my_board(visit.ladder, me) if me else None,
        my_challenges=challenges.open_for(visit.club, visit.ladder, me),
        latest=drawn_latest(visit),
    )


def drawn_rows(visit: Visit, now: Table, players: list[Step]) -> Markup:
    earlier = table(visit.club, visit.ladder, now.day - RECENT)
    url = "" if visit.is_screen else visit.ladder.url
    return Markup(
        "".join(
            _row(row, url, row.person.id == visit.member_id)
            for row in rows.rows(players, now, earlier, visit.people)
        )
    )


def drawn_latest(visit: Visit) -> Markup:
    ladder = visit.ladder
    return _latest(ladder, ladder.revision, visit.people, visit.today, visit.is_screen)


# Keyed on all that a row shows, so a result redraws only the rows that it changes.
@lru_cache(maxsize=4096)
def _row(row: rows.Row, url: str, is_own: bool) -> str:
    return macro("parts/ladder.html", "row")(row, url, is_own)


@lru_cache(maxsize=32)
def _latest(ladder: Ladder, revision: str, people: Roster, today: date, on_screen: bool) -> Markup:
    played = feed.latest(ladder, LATEST)
    return macro("parts/matches.html", "feed")(
        played, people, "" if on_screen else ladder.url, today
    )


urlpatterns = [
    path("", ladder, name="home"),
    path("ladders/<slug:slug>/", ladder, name="ladder"),
]
