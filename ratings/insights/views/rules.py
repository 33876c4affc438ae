"""How ratings work, told from the ladder's own rules."""

from math import ceil
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ratings.elo import examples
from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN, Step, starting_point
from ratings.ledger.cache import cached
from ratings.models import Club
from ratings.web import charts
from ratings.web.access import Who, page
from ratings.web.visit import Visit

MIN_EXAMPLE_GAP = 50  # Two real players make a clear example from this far apart.
MADE_UP_GAP = 200
# The chart follows a newcomer underrated by this much, until near their strength.
UNDERRATED, NEAR, GAMES = 400, 100, 100


class Pace(NamedTuple):
    """How fast an underrated newcomer rises under some rules."""

    name: str
    ratings: list[float]
    games_needed: int | None


@page(Who.VIEWERS)
def how_ratings_work(visit: Visit) -> HttpResponse:
    rules, start, day = visit.table.rules, visit.ladder.start_rating, visit.today
    names, (favourite, underdog) = _pair(visit)
    newcomer, regular = starting_point(1, start), examples.regular(2, start, rules, day)
    paces, chart = _paces(visit.club, rules, start)
    return visit.render(
        "insights/rules.html",
        rules=rules,
        names=names,
        games={
            result: examples.play(favourite, underdog, result, rules, day)
            for result in (WIN, DRAW, LOSS)
        },
        margins=[
            (size, examples.play(favourite, underdog, WIN, rules, day, size)[0])
            for size in ((1, ceil(rules.usual_margin + 0.5)) if rules.usual_margin else ())
        ],
        debut=examples.play(newcomer, regular, WIN, rules, day),
        paces=paces,
        chart=chart,
        underrated=UNDERRATED,
        near=NEAR,
    )


def _pair(visit: Visit) -> tuple[list[str], list[Step]]:
    """A favourite and an underdog: the leader and the reader if they will do, or else made up."""
    table, people = visit.table, visit.people
    ranked = [each for each in table.ranked if not people[each.member].hidden]
    if ranked and not visit.ladder.doubles:
        leader = ranked[0]
        reader = [each for each in ranked if each.member == visit.member_id]
        for other in (*reader, ranked[len(ranked) // 2], ranked[-1]):
            if leader.rating - other.rating >= MIN_EXAMPLE_GAP:
                return [people[each.member].name for each in (leader, other)], [leader, other]
    start = visit.ladder.start_rating
    made_up = [
        examples.regular(member, rating, table.rules, visit.today)
        for member, rating in enumerate((start + MADE_UP_GAP, start))
    ]
    return [_("Player A"), _("Player B")], made_up


@cached
def _paces(club: Club, own: Rules, start: int) -> tuple[list[Pace], charts.Chart]:
    fixed = PRESETS["fixed-16"], PRESETS["fixed-32"], Rules(k=64)
    others = {_("K %(k)d") % {"k": rules.k}: rules for rules in fixed}
    paces: list[Pace] = []
    for name, rules in {_("This ladder"): own, **others}.items():
        ratings = examples.catching_up(rules, start, start + UNDERRATED, GAMES)
        near = (n for n, rating in enumerate(ratings) if rating >= start + UNDERRATED - NEAR)
        if all(ratings != pace.ratings for pace in paces):
            paces.append(Pace(name, ratings, next(near, None)))
    lines = [list(enumerate(pace.ratings))[::2] for pace in paces]
    return paces, charts.line_chart(lines)
