"""Rating sums for anyone. Of the club, it knows only which words suit its sports."""

from statistics import fmean

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from ratings.elo import examples, expectation
from ratings.elo.rules import Rules
from ratings.elo.steps import DRAW, LOSS, WIN, starting_point
from ratings.elo.tournament import forecast
from ratings.insights.forms import GameForm, TournamentForm
from ratings.web import charts
from ratings.web.access import Who, page
from ratings.web.visit import INVALID, Visit

REACH = 800  # the curve runs this far each way, or further to take in the gap
CURVE_STEPS = 20


@page(Who.ANYONE)
def one_game(visit: Visit) -> HttpResponse:
    form = GameForm(_form_data(visit, GameForm))
    if not form.is_valid():
        return visit.render("insights/game.html", INVALID, form=form, is_chess=_is_chess(visit))
    data = form.cleaned_data
    gap = data["rating"] - data["opponent"]
    players = starting_point(1, data["rating"]), starting_point(2, data["opponent"])
    own, theirs = (Rules(k=data[k], usual_margin=data["usual_margin"]) for k in ("k", "opponent_k"))
    margins = {WIN: data["margin"], DRAW: None, LOSS: data["margin"]}
    if not (_is_chess(visit) or any(each.timeline.on(visit.today).draws for each in visit.ladders)):
        del margins[DRAW]
    return visit.render(
        "insights/game.html",
        form=form,
        is_chess=_is_chess(visit),
        rules=own,
        gap=gap,
        outcomes=[
            (
                examples.play(*players, result, own, visit.today, margin)[0],
                examples.play(*players, result, theirs, visit.today, margin)[1],
            )
            for result, margin in margins.items()
        ],
        by_table=expectation.by_table(gap),
        curve=_curve(gap),
    )


@page(Who.ANYONE)
def tournament(visit: Visit) -> HttpResponse:
    given = _form_data(visit, TournamentForm)
    if "average" in visit.request.GET and "opponents" not in visit.request.GET:
        del given["opponents"]
    form = TournamentForm(given)
    if not form.is_valid():
        return visit.render(
            "insights/tournament.html", INVALID, form=form, is_chess=_is_chess(visit)
        )
    data = form.cleaned_data
    opponents, points = data["opponents"], data["points"]
    ways = {_("Game by game, added up"): False} if data["are_listed"] else {}
    forecasts = {
        way: [
            forecast(data["rating"], data["k"], opponents, expect, by_average=by_average)
            for expect in (expectation.by_formula, expectation.by_table)
        ]
        for way, by_average in (ways | {_("Against the average opponent"): True}).items()
    }
    result = fmean(opponents), points, len(opponents)
    return visit.render(
        "insights/tournament.html",
        form=form,
        is_chess=_is_chess(visit),
        forecasts=forecasts,
        average=fmean(opponents),
        games=len(opponents),
        scored=points,
        performances=[
            expectation.performance_by_formula(*result),
            expectation.performance(*result),
        ],
    )


def _is_chess(visit: Visit) -> bool:
    return not visit.ladders or any(ladder.preset.is_chess for ladder in visit.ladders)


def _form_data(visit: Visit, form: type[forms.Form]) -> dict[str, str]:
    """What the address leaves out is filled in from the example."""
    return {
        name: visit.request.GET.get(name, str(field.initial or ""))
        for name, field in form.base_fields.items()
    }


def _curve(gap: float) -> charts.Chart:
    reach = max(REACH, abs(gap))
    gaps = [reach * n / CURVE_STEPS for n in range(-CURVE_STEPS, CURVE_STEPS + 1)]
    here = 100 * expectation.by_formula(gap)
    return charts.line_chart(
        [
            [(each, 100 * expectation.by_formula(each)) for each in gaps],
            [(-reach, here), (gap, here), (gap, 0)],
        ]
    )
