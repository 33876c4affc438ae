"""Changing a ladder's rules, after a look at what that does."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import localize
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.elo.rules import Rules, preset_of, presets_for
from ratings.elo.steps import DRAW
from ratings.ladders import services
from ratings.ladders.forms import RulesForm
from ratings.ladders.queries.margins import mean_margin
from ratings.ledger.table import Table, fresh_table
from ratings.models import Ladder, Member
from ratings.web.admin.base import Request, screen, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply
from ratings.web.forms.fields import preset_labels, preset_name

MAX_PLAYERS_SHOWN = 10


def change_rules(request: Request, ladder_id: int) -> HttpResponse:
    ladder, today = get_object_or_404(Ladder, pk=ladder_id), request.club.today
    in_use = shown = ladder.timeline.on(today)
    presets = presets_for(doubles=ladder.doubles)
    if (asked := request.GET.get("preset")) in presets:
        shown = replace(presets[asked], draws=in_use.draws)
    elif asked is not None:
        names = ", ".join(preset_name(name, ladder) for name in presets)
        messages.error(request, _("This ladder’s presets are %(presets)s.") % {"presets": names})
    if request.GET.get("margin") == "off":
        shown = replace(shown, usual_margin=None)
    elif request.GET.get("margin") == "on" and shown.events == "game":
        shown = replace(shown, usual_margin=mean_margin(request.club, ladder))
    sent = request.POST if request.method == "POST" else None
    form = RulesForm(sent, request.club, ladder, shown)

    def apply() -> HttpResponse:
        services.change_rules(ladder, form.rules, form.first_day, request.user)
        messages.success(request, _("The rules are changed."))
        return redirect("admin:ratings_ladder_change", ladder.pk)

    def plan() -> Plan:
        return Plan(form.cleaned_data, partial(_preview, ladder, form, request.user), apply)

    page = partial(
        show,
        request,
        "ladders/admin/rules.html",
        _("The rules of %(ladder)s") % {"ladder": ladder},
        ladder=ladder,
        form=form,
        in_use=in_use,
        presets=[
            (name, preset_name(name, ladder), label)
            for name, label in preset_labels(ladder).items()
            if name in presets
        ],
        preset=None if form.is_bound else preset_of(shown),
    )
    return preview_then_apply(request, page, plan, form)


def _preview(ladder: Ladder, form: RulesForm, by: Member) -> dict[str, Any]:
    rules, since = form.rules, form.first_day
    start = places.on(since) if since else places.BEGINNING
    tops = []

    def change() -> None:
        tops.append(_top(fresh_table(ladder)))
        services.change_rules(ladder, rules, since, by)
        tops.append(_top(fresh_table(ladder)))

    moves = who_will_move(ladder, change)
    return {
        "tops": list(zip_longest(*tops)),
        "replaced": [
            localize(day) for day, _rules in ladder.timeline.changes if not since or day >= since
        ],
        "draws": _draws_on_record(ladder, rules, start),
        "closed": ladder.seasons.filter(place__gt=start).first(),
        **moves,
    }


def _top(table: Table) -> list[tuple[int | None, int, float]]:
    return [
        (table.rank(each.member), each.member, each.rating)
        for each in table.ranked[:MAX_PLAYERS_SHOWN]
    ]


def _draws_on_record(ladder: Ladder, rules: Rules, since: int) -> int:
    """How many draws there are that the new rules would have refused."""
    if rules.draws:
        return 0
    drawn = ladder.matches.filter(result=DRAW).since(since)
    return drawn.confirmed().count() + drawn.pending().count()


urlpatterns = [screen("ladder/<int:ladder_id>/rules/", change_rules, "rules")]
