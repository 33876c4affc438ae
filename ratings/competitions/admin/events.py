"""The list of events, their settings, and importing one."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from ratings.competitions.admin import entrants, rounds
from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.files.formats.text import MAX_FILE_BYTES
from ratings.models import Event, Ladder, systems
from ratings.web.admin.base import Request, ServiceAdmin, screen, show
from ratings.web.forms.fields import DayInput


def _ladder_field() -> "forms.ModelChoiceField[Ladder]":
    singles = Ladder.objects.filter(doubles=False)
    return forms.ModelChoiceField(singles, label=gettext_lazy("Ladder"), empty_label=None)


@admin.register(Event)
class EventAdmin(ServiceAdmin):
    change_list_template = "competitions/admin/change_list.html"
    list_display = ["title", "day", "state"]
    list_display_links = None
    search_fields = ["name"]
    sortable_by = ()
    add_label = gettext_lazy("Start an event")
    when_empty = gettext_lazy(
        "No events yet. For a club night or a tournament, start one and tick who has come. "
        "It pairs each round and keeps the standings."
    )
    when_deleted = gettext_lazy("Its pairings and standings go. Its games stay on the ladder.")

    @admin.display(description=gettext_lazy("name"))
    def title(self, event: Event) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:run", args=[event.pk]), event)

    @admin.display(description=gettext_lazy("state"))
    def state(self, event: Event) -> str:
        if event.is_finished:
            return pgettext("an event", "Finished")
        return pgettext("an event", "Running")

    def get_fields(self, request: Request, obj: Event | None = None) -> list[str]:
        return ["name", *([] if obj else ["ladder"]), "system", "planned_rounds", "colours"]

    def get_changeform_initial_data(self, request: Request) -> dict[str, Any]:
        """A club's next event is most often like its last, above all in having colours or not."""
        return dict(Event.objects.order_by("pk").values("ladder", "system", "colours").last() or {})

    def formfield_for_foreignkey(self, db_field: Any, request: Request, **kwargs: Any) -> Any:
        return _ladder_field()

    def formfield_for_choice_field(self, db_field: Any, request: Request, **kwargs: Any) -> Any:
        context = {"systems": systems.offered()}
        kwargs["help_text"] = render_to_string("competitions/admin/systems.html", context)
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def save(self, request: Request, obj: Event, form: forms.BaseForm, change: bool) -> None:
        if change:
            events.update(
                obj, {name: form.cleaned_data[name] for name in form.changed_data}, request.user
            )
        else:
            events.create(obj, request.user)

    def delete_model(self, request: Request, obj: Event) -> None:
        events.delete(obj, request.user)

    def response_add(self, request: Request, obj: Event, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:entrants", obj.pk)

    def response_change(self, request: Request, obj: Event) -> HttpResponse:
        return redirect("admin:run", obj.pk)


class TrfForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("TRF file"))
    ladder = _ladder_field()
    day = forms.DateField(
        label=gettext_lazy("Date"),
        required=False,
        widget=DayInput,
        help_text=gettext_lazy("If the file gives none."),
    )
    encoding = forms.CharField(
        label=gettext_lazy("Encoding"),
        required=False,
        max_length=30,
        help_text=gettext_lazy("Only if it is an unusual one, such as cp1250."),
    )
    answer = forms.ChoiceField(
        label=gettext_lazy("If it looks like an event that is here"),
        required=False,
        choices=[
            ("", gettext_lazy("Stop, and tell me")),
            ("correct", gettext_lazy("Correct that event’s results")),
            ("another", gettext_lazy("Import it as another event")),
        ],
    )


def import_event(request: Request) -> HttpResponse:
    from ratings.competitions.trf import importing as trf

    form = TrfForm(request.POST, request.FILES) if request.method == "POST" else TrfForm()
    if form.is_valid():
        data = form.cleaned_data
        try:
            sent = data["file"].read(MAX_FILE_BYTES + 1)
            file = trf.read(sent, data["day"], data["encoding"])
            answer = {each: data["answer"] == each for each in ("another", "correct")}
            imported = trf.run_import(
                data["ladder"], file, data["file"].name, request.user, **answer
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, str(imported))
            return redirect("admin:run", imported.event.pk)
    return show(request, "competitions/admin/import.html", _("Import an event"), form=form)


urlpatterns = [
    screen("event/import/", import_event, "import_event"),
    screen("event/<id:event_id>/run/", rounds.run, "run"),
    screen("event/<id:event_id>/players/", entrants.entrants, "entrants"),
]
