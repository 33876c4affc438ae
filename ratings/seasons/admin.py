"""Closing a season, after a look at what that will do, and undoing the latest close."""

from datetime import date
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from ratings.figures import count
from ratings.ledger import entries
from ratings.models import Ladder, Season
from ratings.seasons import services
from ratings.seasons.forms import ClosingForm
from ratings.seasons.queries import stored_winners
from ratings.web.admin.base import Request, screen, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply

LINES_SHOWN = 10


def overview(request: Request) -> HttpResponse:
    ladders = Ladder.objects.prefetch_related("seasons")
    return show(request, "seasons/admin/seasons.html", "Seasons", ladders=ladders)


def close(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    latest, today = ladder.seasons.first(), request.club.today
    initial = {"last_day": today, "pull": 0, "after": latest and latest.pk}
    form = ClosingForm(request.POST if request.method == "POST" else None, initial=initial)

    def closing() -> Season:
        data = form.cleaned_data
        what = data["name"], data["last_day"], (data["pull"] or 0) / 100
        return services.close(ladder, *what, by=request.user, after=data["after"])

    def preview() -> dict[str, Any]:
        shown: dict[str, Any] = {"warnings": _warnings(ladder, form.cleaned_data["last_day"])}
        moves = who_will_move(ladder, lambda: shown.update(_outcome(closing())))
        return shown | moves

    def apply() -> HttpResponse:
        messages.success(request, f"{closing()} is closed, and a new season has begun.")
        return redirect("admin:seasons")

    page = partial(
        show, request, "seasons/admin/close.html", f"Close a season of {ladder}", form=form
    )
    return preview_then_apply(request, page, lambda: Plan(form.cleaned_data, preview, apply), form)


def _outcome(season: Season) -> dict[str, Any]:
    return {
        "season": season,
        "winners": stored_winners([season])[season.pk],
        "lines": list(season.lines.all()[:LINES_SHOWN]),
        "more_lines": max(season.lines.count() - LINES_SHOWN, 0),
    }


def _warnings(ladder: Ladder, last_day: date) -> list[str]:
    warnings = []
    if waiting := ladder.matches.waiting().filter(played_on__lte=last_day).count():
        warnings.append(
            f"Still waiting for a decision: {count(waiting, 'result')}. What you decide after "
            "closing will move ratings, but not this table."
        )
    if entries.rates_whole_events(ladder.timeline) and (
        unfinished := ladder.events.filter(is_finished=False).count()
    ):
        warnings.append(f"Not finished, and so not rated yet: {count(unfinished, 'event')}.")
    return warnings


def reopen(request: Request, season_id: int) -> HttpResponse:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        messages.warning(request, "This season has already been reopened.")
        return redirect("admin:seasons")
    undo = partial(services.reopen, season_id, request.user)

    def apply() -> HttpResponse:
        undo()
        messages.success(request, f"{season} is running again.")
        return redirect("admin:seasons")

    plan = Plan(season_id, partial(who_will_move, season.ladder, undo), apply)
    page = partial(show, request, "seasons/admin/reopen.html", f"Reopen {season}", season=season)
    return preview_then_apply(request, page, lambda: plan)


urlpatterns = [
    screen("season/", overview, "seasons"),
    screen("season/close/<id:ladder_id>/", close, "close_season"),
    screen("season/<id:season_id>/reopen/", reopen, "reopen_season"),
]
