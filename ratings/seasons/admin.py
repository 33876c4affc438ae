"""Closing a season, after a look at what that will do, and undoing the latest close."""

from datetime import date
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.figures import grouped
from ratings.ledger import entries
from ratings.models import Ladder, Season
from ratings.seasons import services
from ratings.seasons.forms import ClosingForm
from ratings.seasons.queries import stored_winners
from ratings.web.admin.base import Request, screen, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply

MAX_LINES_SHOWN = 10


def overview(request: Request) -> HttpResponse:
    ladders = Ladder.objects.prefetch_related("seasons")
    return show(request, "seasons/admin/seasons.html", _("Seasons"), ladders=ladders)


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
        messages.success(
            request, _("%(season)s is closed, and a new season has begun.") % {"season": closing()}
        )
        return redirect("admin:seasons")

    title = _("Close a season of %(ladder)s") % {"ladder": ladder}
    page = partial(show, request, "seasons/admin/close.html", title, form=form)
    return preview_then_apply(request, page, lambda: Plan(form.cleaned_data, preview, apply), form)


def _outcome(season: Season) -> dict[str, Any]:
    return {
        "season": season,
        "winners": stored_winners([season])[season.pk],
        "lines": list(season.lines.all()[:MAX_LINES_SHOWN]),
        "more_lines": max(season.lines.count() - MAX_LINES_SHOWN, 0),
    }


def _warnings(ladder: Ladder, last_day: date) -> list[str]:
    warnings = []
    if waiting := ladder.matches.waiting().filter(played_on__lte=last_day).count():
        warning = ngettext(
            "Still waiting for a decision: %(count)s result. What you decide after "
            "closing will move ratings, but not this table.",
            "Still waiting for a decision: %(count)s results. What you decide after "
            "closing will move ratings, but not this table.",
            waiting,
        )
        warnings.append(warning % {"count": grouped(waiting)})
    if entries.rates_whole_events(ladder.timeline) and (
        unfinished := ladder.events.filter(is_finished=False).count()
    ):
        warning = ngettext(
            "Not finished, and so not rated yet: %(count)s event.",
            "Not finished, and so not rated yet: %(count)s events.",
            unfinished,
        )
        warnings.append(warning % {"count": grouped(unfinished)})
    return warnings


def reopen(request: Request, season_id: int) -> HttpResponse:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        messages.warning(request, _("This season has already been reopened."))
        return redirect("admin:seasons")
    undo = partial(services.reopen, season_id, request.user)

    def apply() -> HttpResponse:
        undo()
        messages.success(request, _("%(season)s is running again.") % {"season": season})
        return redirect("admin:seasons")

    plan = Plan(season_id, partial(who_will_move, season.ladder, undo), apply)
    title = _("Reopen %(season)s") % {"season": season}
    page = partial(show, request, "seasons/admin/reopen.html", title, season=season)
    return preview_then_apply(request, page, lambda: plan)


urlpatterns = [
    screen("season/", overview, "seasons"),
    screen("season/close/<id:ladder_id>/", close, "close_season"),
    screen("season/<id:season_id>/reopen/", reopen, "reopen_season"),
]
