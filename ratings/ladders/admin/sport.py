"""Picking a ladder's sport, which fills in how its matches are played."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from ratings.ladders import services
from ratings.models import Ladder
from ratings.scores.scoring import Method, Scoring
from ratings.web.admin.base import Request, screen, show
from ratings.web.forms.sports import SportField


class SportForm(forms.Form):
    sport = SportField()


def change_sport(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    sent = request.POST if request.method == "POST" else None
    form = SportForm(sent, initial={"sport": ladder.sport})
    if not form.is_valid():
        title = _("The sport of %(ladder)s") % {"ladder": ladder}
        return show(request, "ladders/admin/sport.html", title, ladder=ladder, form=form)
    services.set_sport(ladder, form.cleaned_data["sport"], request.user)
    messages.success(request, _("The sport has filled in how matches are played. No rating moved."))
    mind_the_margin(request, ladder)
    return redirect("admin:ratings_ladder_change", ladder.pk)


def mind_the_margin(request: Request, before: Ladder) -> None:
    """A usual margin of 2 games is a poor measure of a win by 9 points."""
    now = Ladder.objects.get(pk=before.pk)
    if now.scoring != before.scoring and now.timeline.all[-1].usual_margin:
        advice = _(
            "The rating rules weigh the margin of victory. Check that their usual margin "
            "suits this way of scoring."
        )
        messages.warning(request, advice)


def in_words(ladder: Ladder) -> list[str]:
    may_be_level = ladder.timeline.all[-1].draws
    ending = _("A match can end level.") if may_be_level else _("Every match has a winner.")
    return [_scoring_in_words(ladder.scoring) % ladder.scoring._asdict(), ending]


def _scoring_in_words(scoring: Scoring) -> str:
    match scoring.method, scoring.best_of:
        case Method.GAMES, 1:
            return _("A match is one game to %(play_to)d, won by two.")
        case Method.GAMES, int():
            return _("A match is the best of %(best_of)d games, each to %(play_to)d, won by two.")
        case Method.SETS, 1:
            return _("A match is one set.")
        case Method.SETS, int():
            return _("A match is the best of %(best_of)d sets.")
        case Method.RACE, int():
            return _("The first to %(play_to)d wins.")
        case Method.NUMBERS, int():
            return _("A score is any two numbers.")
    return _("A result has no score.")


urlpatterns = [screen("ladder/<int:ladder_id>/sport/", change_sport, "sport")]
