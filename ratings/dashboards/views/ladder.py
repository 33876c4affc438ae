from django.http import HttpResponse
from markupsafe import Markup

from ratings.challenges import queries as challenges
from ratings.competitions.queries import events
from ratings.elo.steps import Step
from ratings.ladders.queries import rows
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.ledger.table import Table, table
from ratings.matches.queries import feed
from ratings.models import Club, Ladder
from ratings.models.ladders import RECENT
from ratings.web.access import Who, page
from ratings.web.jinja import macro
from ratings.web.paging import printable_page_of
from ratings.web.visit import Visit

ROWS = 100
LATEST = 6


@page(Who.VIEWERS)
def ladder(visit: Visit) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    now = table(visit.club, visit.ladder, visit.date("as_of"))
    group, unranked = visit.group(), visit.text("show") == "unranked"
    listed = rows.listed(now, visit.people, visit.text("q"), group, unranked)
    shown = printable_page_of(visit, listed, ROWS)
    players = list(shown)
    me = visit.member_id
    own = now.players.get(me or 0)
    if own and own not in players and not (visit.text("q") or group or unranked):
        is_above = players and own.rating > players[0].rating and now.rank(own.member)
        players.insert(0 if is_above else len(players), own)
    return visit.render(
        "dashboards/ladder.html",
        now=now,
        shown=shown,
        rows=drawn_rows(visit, now, players),
        has_own_row=own in players,
        group=group,
        unranked=unranked,
        own_notices=feed.notices(visit.club, visit.ladders, me) if me else None,
        my_board=events.next_board(visit.club, visit.ladder, me) if me else None,
        my_challenges=challenges.open_for(visit.club, visit.ladder, me),
        latest=drawn_latest(visit),
    )


def drawn_rows(visit: Visit, now: Table, players: list[Step]) -> Markup:
    """Everyone shares the rows of a page, and only the reader's own is drawn for them."""
    club, ladder, people, me = visit.club, visit.ladder, visit.people, visit.member_id
    url = "" if visit.is_screen else ladder.url
    members = tuple(player.member for player in players)
    drawn = _rows(club, ladder, now, people, url, members)
    if me in drawn:
        drawn = drawn | _rows(club, ladder, now, people, url, (me,), is_own=True)
    return Markup("".join(drawn.values()))


def drawn_latest(visit: Visit) -> Markup:
    url = "" if visit.is_screen else visit.ladder.url
    return _latest(visit.club, visit.ladder, visit.people, url)


@cached
def _rows(
    club: Club,
    ladder: Ladder,
    now: Table,
    people: Roster,
    url: str,
    members: tuple[int, ...],
    is_own: bool = False,
) -> dict[int, str]:
    earlier = table(club, ladder, now.day - RECENT)
    draw = macro("dashboards/parts/ladder.html", "row")
    shown = rows.rows((now.players[member] for member in members), now, earlier, people)
    return {row.person.id: draw(row, url, is_own) for row in shown}


@cached
def _latest(club: Club, ladder: Ladder, people: Roster, url: str) -> Markup:
    played = feed.latest(ladder, LATEST)
    return macro("matches/parts/matches.html", "feed")(played, people, url, club.today)
