from django.http import HttpResponse
from markupsafe import Markup

from ratings.dashboards.queries import agenda
from ratings.elo.steps import Step
from ratings.ladders.queries import rows
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.ledger.table import Table, table
from ratings.matches.queries import feed
from ratings.models import Club, Ladder
from ratings.models.ladders import RECENT
from ratings.positions import explain
from ratings.web.access import Who, page
from ratings.web.jinja import form_letters, macro
from ratings.web.paging import printable_page_of
from ratings.web.visit import Visit

PAGE_SIZE = 100
MAX_LATEST = 6


@page(Who.VIEWERS)
def ladder(visit: Visit) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    now = table(visit.club, visit.ladder, visit.date("as_of"))
    group, unranked = visit.group(), visit.text("show") == "unranked"
    listed = rows.listed(now, visit.people, visit.text("q"), group, unranked)
    shown = printable_page_of(visit, listed, PAGE_SIZE)
    players = list(shown)
    me = visit.member_id
    own = now.players[me] if me and (me in now.players or now.rank(me)) else None
    if own and own not in players and not (visit.text("q") or group or unranked):
        is_above = (
            players
            and now.rank(own.member)
            and now.index(own.member) < now.index(players[0].member)
        )
        players.insert(0 if is_above else len(players), own)
    return visit.render(
        "dashboards/ladder.html",
        now=now,
        shown=shown,
        rows=render_rows(visit, now, players),
        has_own_row=own in players,
        position_rules=explain.rules(now.positions) if now.positions else "",
        group=group,
        unranked=unranked,
        to_do=agenda.counts(visit.club, visit.ladders, visit.ladder, me) if me else None,
        latest=render_latest(visit),
    )


def render_rows(visit: Visit, now: Table, players: list[Step]) -> Markup:
    """Everyone shares the rows of a page, and only the reader's own is drawn for them."""
    club, ladder, people, me = visit.club, visit.ladder, visit.people, visit.member_id
    slug = _linked_slug(visit)
    members = tuple(player.member for player in players)
    drawn = _rows(club, ladder, now, people, slug, members)
    if me in drawn:
        drawn = drawn | _rows(club, ladder, now, people, slug, (me,), is_own=True)
    return Markup("".join(drawn.values()))


def render_latest(visit: Visit) -> Markup:
    return _latest(visit.club, visit.ladder, visit.people, _linked_slug(visit))


def _linked_slug(visit: Visit) -> str:
    """Empty on the screen, which may open no other page."""
    return "" if visit.is_screen else visit.ladder.slug


@cached
def _rows(
    club: Club,
    ladder: Ladder,
    now: Table,
    people: Roster,
    slug: str,
    members: tuple[int, ...],
    is_own: bool = False,
) -> dict[int, str]:
    earlier = table(club, ladder, now.day - RECENT)
    letters = form_letters()
    draw = macro("dashboards/parts/ladder.html", "row")
    shown = rows.rows((now.players[member] for member in members), now, earlier, people)
    return {row.person.id: draw(row, slug, is_own, letters) for row in shown}


@cached
def _latest(club: Club, ladder: Ladder, people: Roster, slug: str) -> Markup:
    played = feed.latest(ladder, MAX_LATEST)
    return macro("matches/parts/matches.html", "feed")(played, people, slug, club.today)
