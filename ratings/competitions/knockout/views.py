"""A knock-out's page, and its part of the clubhouse screen."""

from typing import Any

from django.http import HttpResponse
from markupsafe import Markup

from ratings.competitions.knockout import sheet
from ratings.competitions.knockout.queries import Draw, draw_of
from ratings.competitions.pairing.bracket import Section
from ratings.competitions.queries.events import EventState, event_state
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.models import Club, Event
from ratings.web.jinja import macro
from ratings.web.visit import Visit

MAX_ROUNDS_ON_SCREEN = 4


def page(visit: Visit, event: Event) -> HttpResponse:
    state = event_state(visit.club, visit.ladder, event.pk)
    assert state
    draw, me = draw_of(visit.club, state), visit.member_id
    return visit.render(
        "competitions/knockout/page.html",
        state=state,
        own=[board for board in state.waiting if me in board.players],
        bracket=draw and _bracket(visit.club, draw, visit.people, draw.seed_of(me)),
    )


def on_screen(visit: Visit, state: EventState) -> dict[str, Any]:
    """The last rounds as a tree, and whether any tie that is to be played lies outside it."""
    if not (draw := draw_of(visit.club, state)):
        return {"tree": [], "has_more": False, "champion": ()}
    main, *_minor = _sections(visit.club, draw, visit.people)
    return {
        "tree": main[-MAX_ROUNDS_ON_SCREEN:],
        "has_more": any(
            board.section != Section.MAIN or board.number >= 2**MAX_ROUNDS_ON_SCREEN
            for board in state.waiting
        ),
        "champion": draw.winner_of(Section.MAIN),
    }


@cached
def _sections(club: Club, draw: Draw, people: Roster) -> list[list[sheet.Column]]:
    return [sheet.columns(draw, section, people, club.today) for section in Section]


@cached
def _bracket(club: Club, draw: Draw, people: Roster, own_seed: int | None) -> Markup:
    champion = people.names(draw.winner_of(Section.MAIN))
    whole = macro("competitions/knockout/bracket.html", "whole")
    return whole(*_sections(club, draw, people), champion, own_seed)
