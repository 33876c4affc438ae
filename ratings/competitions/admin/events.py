"""The list of events, their settings, and importing one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from ratings.competitions.admin import entrants, rounds
from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.files.formats.text import MAX_FILE_BYTES
from ratings.models import Event, Ladder, systems
from ratings.web.admin.base import Request, ServiceAdmin, screen, show
from ratings.web.forms.fields import DayInput

SINGLES = Ladder.objects.filter(doubles=False)


@admin.register(Event)
class EventAdmin(ServiceAdmin):
    change_list_template = "competitions/admin/change_list.html"
    list_display = ["title", "day", "state"]
    list_display_links = None
    search_fields = ["name"]
    sortable_by = ()
    add_label = "Start an event"
    when_empty = (
        "No events yet. For a club night or a tournament, start one and tick who has come. "
        "It pairs each round and keeps the standings."
    )
    when_deleted = "Its pairings and standings go. Its games stay on the ladder."

    @admin.display(description="name")
    def title(self, event: Event) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:run", args=[event.pk]), event)

    def state(self, event: Event) -> str:
        return "Finished" if event.is_finished else "Running"

    def get_fields(self, request: Request, obj: Any = None) -> Any:
        return ["name", *([] if obj else ["ladder"]), "system", "planned_rounds", "colours"]

    def get_changeform_initial_data(self, request: Request) -> dict[str, Any]:
        """A club's next event is most often like its last, above all in having colours or not."""
        return dict(Event.objects.order_by("pk").values("ladder", "system", "colours").last() or {})

    def formfield_for_foreignkey(self, db_field: Any, request: Request, **kwargs: Any) -> Any:
        return forms.ModelChoiceField(SINGLES, empty_label=None)

    def formfield_for_choice_field(self, db_field: Any, request: Request, **kwargs: Any) -> Any:
        described = ((each.label, each.description) for each in systems.offered())
        kwargs["help_text"] = format_html_join("", "<b>{}.</b> {}<br>", described)
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def save(self, request: Request, obj: Event, form: Any, change: bool) -> None:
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
    file = forms.FileField(label="TRF file")
    ladder = forms.ModelChoiceField(SINGLES, empty_label=None)
    day = forms.DateField(
        label="Date", required=False, widget=DayInput, help_text="If the file gives none."
    )
    encoding = forms.CharField(
        required=False, max_length=30, help_text="Only if it is an unusual one, such as cp1250."
    )
    answer = forms.ChoiceField(
        label="If it looks like an event that is here",
        required=False,
        choices=[
            ("", "Stop, and tell me"),
            ("correct", "Correct that event’s results"),
            ("another", "Import it as another event"),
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
    return show(request, "competitions/admin/import.html", "Import an event", form=form)


urlpatterns = [
    screen("event/import/", import_event, "import_event"),
    screen("event/<id:event_id>/run/", rounds.run, "run"),
    screen("event/<id:event_id>/players/", entrants.entrants, "entrants"),
]
