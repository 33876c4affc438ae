"""Moving a ladder's starting rating, after a look at who moves with it."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.ladders import services
from ratings.ladders.queries.starts import suited_start
from ratings.models import Ladder
from ratings.web.admin.base import Request, screen, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply
from ratings.web.forms.numbers import RatingField


class StartForm(forms.Form):
    start_rating = RatingField(label=gettext_lazy("Starting rating"), whole=True)


def change_start(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    suited = suited_start(ladder)
    form = StartForm(
        request.POST if request.method == "POST" else None,
        initial={"start_rating": suited.rating if suited else ladder.start_rating},
    )

    def change() -> None:
        if form.cleaned_data["start_rating"] != ladder.start_rating:
            services.update(ladder, form.cleaned_data, request.user)

    def apply() -> HttpResponse:
        change()
        messages.success(request, _("Newcomers start on %(start_rating)d.") % form.cleaned_data)
        return redirect("admin:ratings_ladder_change", ladder.pk)

    def plan() -> Plan:
        return Plan(form.cleaned_data, partial(who_will_move, ladder, change), apply)

    title = _("The starting rating of %(ladder)s") % {"ladder": ladder}
    shown = {"ladder": ladder, "form": form, "suited": suited}
    page = partial(show, request, "ladders/admin/start.html", title, **shown)
    return preview_then_apply(request, page, plan, form)


urlpatterns = [screen("ladder/<int:ladder_id>/start/", change_start, "start")]
