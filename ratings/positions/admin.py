"""Ranking a ladder by position: its first order, its rules, and an admin's moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.elo.positions import OFF
from ratings.ledger import table, writing
from ratings.models import Ladder
from ratings.positions import services
from ratings.positions.forms import MoveForm, SettingsForm, StartForm
from ratings.web.admin.base import Request, datalist, people_of, screen, show
from ratings.web.admin.previews import Plan, preview_then_apply
from ratings.web.ids import id_or_none

MAX_ENTRIES_SHOWN = 30


def overview(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    if not ladder.by_position:
        return redirect("admin:start_positions", ladder.pk)
    if "undo" in request.POST:
        services.undo(ladder, id_or_none(request.POST["undo"]) or 0, request.user)
        return _done(request, ladder, _("Undone. The moves since then were replayed."))
    form = SettingsForm(_sent(request), instance=Ladder.objects.get(pk=ladder.pk))
    if form.is_valid():
        services.change_rules(ladder, form.changes, request.user)
        return _done(request, ladder, _("Saved. The rules hold from now on."))
    due = ladder.position_entries.filter(place__lt=places.after(request.club.today))
    latest = due.filter(kind__in=services.UNDOABLE).select_related("challenge").reverse()
    title = _("The positions on %(ladder)s") % {"ladder": ladder}
    shown = {"entries": latest[:MAX_ENTRIES_SHOWN], "people": people_of(request)}
    return show(request, "positions/admin/overview.html", title, ladder=ladder, form=form, **shown)


def start(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    if ladder.by_position:
        return redirect("admin:positions", ladder.pk)
    copy, today = Ladder.objects.get(pk=ladder.pk), request.club.today
    form = StartForm(_sent(request), instance=copy, initial={"day": today})

    def change() -> None:
        data = form.cleaned_data
        services.start(ladder, data["order"], data["day"], request.user, settings=form.changes)

    title = _("Rank %(ladder)s by position") % {"ladder": ladder}
    return _previewed(request, ladder, form, change, title, _("Rank by position"), is_whole=True)


def move(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    form = MoveForm(_sent(request))

    def change() -> None:
        data = form.cleaned_data
        services.move(
            ladder, data["name"].pk, data["position"] or OFF, data["reason"], request.user
        )

    title = _("Move a player on %(ladder)s") % {"ladder": ladder}
    return _previewed(request, ladder, form, change, title, _("Move the player"))


def stop(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    change = partial(services.stop, ladder, request.user)
    title = _("Rank %(ladder)s by rating") % {"ladder": ladder}
    form = forms.Form(_sent(request))
    return _previewed(request, ladder, form, change, title, _("Rank by rating"), is_whole=True)


def _previewed(
    request: Request,
    ladder: Ladder,
    form: forms.BaseForm,
    change: Callable[[], None],
    title: str,
    label: str,
    is_whole: bool = False,
) -> HttpResponse:
    """The preview lists those who move or, if `is_whole`, everyone who is then ranked."""

    def preview() -> dict[str, Any]:
        with writing.dry_run():
            before = table.fresh_table(ladder)
            change()
            after = table.fresh_table(ladder)
        rows = [(x, before.rank(x.member), after.rank(x.member)) for x in after.ranked]
        rows += [
            (x, before.rank(x.member), None) for x in before.ranked if not after.rank(x.member)
        ]
        return {"rows": [row for row in rows if is_whole or row[1] != row[2]]}

    def apply() -> HttpResponse:
        change()
        return _done(request, ladder, _("The ladder has its new order."))

    people = people_of(request)
    shown = {"ladder": ladder, "form": form, "label": label, "people": people}
    shown["datalist"] = datalist(request.club, people) if "name" in form.fields else ""
    page = partial(show, request, "positions/admin/change.html", title, **shown)
    return preview_then_apply(request, page, lambda: Plan(form.cleaned_data, preview, apply), form)


def _sent(request: Request) -> Any:
    return request.POST if request.method == "POST" else None


def _done(request: Request, ladder: Ladder, message: str) -> HttpResponse:
    messages.success(request, message)
    ladder.refresh_from_db()
    name = "admin:positions" if ladder.by_position else "admin:ratings_ladder_change"
    return redirect(name, ladder.pk)


urlpatterns = [
    screen("ladder/<int:ladder_id>/positions/", overview, "positions"),
    screen("ladder/<int:ladder_id>/positions/start/", start, "start_positions"),
    screen("ladder/<int:ladder_id>/positions/move/", move, "move_player"),
    screen("ladder/<int:ladder_id>/positions/stop/", stop, "stop_positions"),
]
