"""The ladder's health, and the comparison of rules that it leads to."""

from datetime import date
from itertools import accumulate, pairwise

from django.http import HttpResponse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from markupsafe import Markup

from ratings import figures
from ratings.elo.comparison import COIN_TOSS
from ratings.insights.queries import health
from ratings.insights.queries.comparison import Comparison, comparison, replaying
from ratings.insights.queries.drift import Cause, Drift, drift
from ratings.ledger import describe
from ratings.ledger.cache import cached
from ratings.ledger.roster import roster
from ratings.ledger.table import table
from ratings.models import Club, Ladder
from ratings.web import charts
from ratings.web.access import Who, page
from ratings.web.jinja import macro
from ratings.web.views import errors
from ratings.web.visit import Visit

SECONDS_TO_WAIT = 3


@page(Who.VIEWERS)
def ladder_health(visit: Visit) -> HttpResponse:
    return visit.render("insights/health.html", report=_report(visit.club, visit.ladder))


@page(Who.MEMBERS)
def compare_rules(visit: Visit) -> HttpResponse:
    if not replaying.acquire(timeout=SECONDS_TO_WAIT):
        advice = _("The rules are being compared for someone else. Try again in a minute.")
        return errors.problem(visit.request, 429, _("One moment"), advice)
    try:
        found = _comparison(visit.club, visit.ladder)
    finally:
        replaying.release()
    return visit.render("insights/compare.html", comparison=found, coin_toss=COIN_TOSS)


@cached
def _comparison(club: Club, ladder: Ladder) -> Comparison:
    return comparison(ladder, club.today)


@cached
def _report(club: Club, ladder: Ladder) -> Markup:
    """It names nobody, so visitors and members share it."""
    now = table(club, ladder)
    by_gap, by_level = health.predictions(ladder)
    if not by_level:
        return Markup()
    pool = drift(ladder, roster(club).departed)
    # Translators: Django's date format for a month, such as "Mar 2026".
    month_format = _("M Y")
    return macro("insights/parts/health.html", "report")(
        start=ladder.start_rating,
        drift=pool,
        causes=_rounded_causes(pool),
        chart=charts.line_chart([pool.averages], dates=True) if pool.averages[1:] else None,
        labels=_labels(pool.averages),
        by_gap=by_gap,
        by_level=by_level,
        months=[
            (format_date(month, month_format), games)
            for month, games in health.monthly_games(ladder, now.last_played)
        ],
        players=health.players(now),
    )


def _labels(averages: list[tuple[int, float]]) -> list[str]:
    label = _("%(rating)s on %(day)s")
    return [
        label
        % {"rating": figures.decimal(average), "day": describe.full_day(date.fromordinal(day))}
        for day, average in averages
    ]


def _rounded_causes(pool: Drift) -> dict[Cause, float]:
    """Each cause to one decimal, as the step between rounded running totals, so they add up."""
    totals = (round(each, 1) for each in accumulate(pool.causes.values(), initial=0.0))
    return dict(zip(pool.causes, (round(b - a, 1) for a, b in pairwise(totals)), strict=True))
