"""Fair teams: tick who is here, and get even games."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ratings.elo.steps import WIN, Step
from ratings.figures import whole
from ratings.ladders.queries import what_if
from ratings.matches.forms.report import seats_of
from ratings.matches.queries import teams
from ratings.matches.views.report import filled_report
from ratings.web.access import Who, page
from ratings.web.picker import lineup
from ratings.web.visit import INVALID, Visit

OFFERED = 20


class Proposal(NamedTuple):
    sides: teams.Split
    step: Step  # of the first side, for both teams' ratings and its chance
    report: str  # empty for a game that the reader is not in, and so cannot report


@page(Who.MEMBERS)
def fair_teams(visit: Visit) -> HttpResponse:
    return teams_page(visit)


def teams_page(visit: Visit) -> HttpResponse:
    sent = visit.request.GET
    me = [] if visit.is_screen else [visit.me.pk]
    likely = [*me, *teams.recent_players(visit.club, visit.ladder)]
    ticked = {"here": sent.getlist("here") if sent else me}
    everyone = lineup(ticked, sent, visit.people, likely, most=OFFERED)
    here = everyone.ticked["here"]
    games: Sequence[teams.Split] = []
    sitting_out: Sequence[int] = []
    problems = []
    if visit.ladder.doubles and "split" in sent:
        ratings = {each: whole(visit.table.players[each].rating) for each in here}
        if not 4 <= len(here) <= teams.MAX_HERE:
            problems = [_("Tick from 4 to %(most)d players.") % {"most": teams.MAX_HERE}]
        elif len(here) == 4:
            games = teams.splits(here, ratings)
        else:
            played = teams.games_today(visit.club, visit.ladder)
            games, sitting_out = teams.fair_round(ratings, played)
    return visit.render(
        "matches/teams.html",
        INVALID if problems else 200,
        everyone=everyone,
        problems=problems,
        games=[_proposal(visit, sides) for sides in games],
        sitting_out=sitting_out,
    )


def _proposal(visit: Visit, sides: teams.Split) -> Proposal:
    own, other = sides
    step = what_if.steps(visit.table, (own[0], other[0], own[1], other[1]), WIN)[0]
    teller = own[0] if visit.is_screen else visit.me.pk
    report = filled_report(visit, seats_of(own, other, teller)) if teller in own + other else ""
    return Proposal(sides, step, report)
