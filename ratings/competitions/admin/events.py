"""The list of events, their settings, and importing one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from ratings.competitions.admin import entrants, rounds, settings_form
from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.files.formats.text import MAX_FILE_BYTES
from ratings.models import Event, Ladder, systems
from ratings.web.admin.base import Request, ServiceAdmin, screen, show
from ratings.web.forms.fields import DayInput
from ratings.web.ids import id_or_none


def _ladder_field(ladders: QuerySet[Ladder]) -> "forms.ModelChoiceField[Ladder]":
    return forms.ModelChoiceField(ladders, label=gettext_lazy("Ladder"), empty_label=None)


def _has_chess() -> bool:
    return any(each.preset.is_chess for each in Ladder.objects.filter(doubles=False))


def _systems() -> list[systems.System]:
    """Those that some ladder of the club can use, and any that an event has."""
    sizes, has_chess = set(Ladder.objects.values_list("doubles", flat=True)), _has_chess()
    used = set(Event.objects.order_by().values_list("system", flat=True).distinct())
    return [
        each
        for each in systems.offered()
        if any(each.takes(doubles=doubles) for doubles in sizes)
        and (each.is_offered or each.code in used)
        and (has_chess or not each.is_for_chess or each.code in used)
    ]


@admin.register(Event)
class EventAdmin(ServiceAdmin):
    change_list_template = "competitions/admin/change_list.html"
    change_form_template = "competitions/admin/change_form.html"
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

    def get_fieldsets(self, request: Request, obj: Event | None = None) -> Any:
        ladders = [obj.ladder] if obj else Ladder.objects.all()
        colours = ["colours"] if any(each.colours and not each.doubles for each in ladders) else []
        shared = ["name", *([] if obj else ["ladder"]), "system", "planned_rounds", *colours]
        own = [
            (each.label, {"fields": fields, "classes": [f"only-{each.code}"]})
            for each in _systems()
            if (fields := list(settings_form.fields_of(each)))
        ]
        return [(None, {"fields": shared}), *own]

    def get_form(
        self, request: Request, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = settings_form.event_form(_systems())
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    def get_changeform_initial_data(self, request: Request) -> dict[str, Any]:
        """A club's next event is most often like its last, above all in having colours or not."""
        ladders = Ladder.objects.filter(pk=id_or_none(request.GET.get("ladder", "")) or 0)
        if not (ladder := ladders.first()):
            return dict(
                Event.objects.order_by("pk").values("ladder", "system", "colours").last() or {}
            )
        usual = next(each for each in systems.offered() if each.takes(doubles=ladder.doubles))
        last = ladder.events.order_by("pk").values("system", "colours").last()
        return {"ladder": ladder.pk, "system": usual.code, **(last or {})}

    def changelist_view(self, request: Request, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"has_chess": _has_chess()})

    def formfield_for_foreignkey(self, db_field: Any, request: Request, **kwargs: Any) -> Any:
        return _ladder_field(Ladder.objects.all())

    def formfield_for_choice_field(self, db_field: Any, request: Request, **kwargs: Any) -> Any:
        context = {"systems": _systems()}
        kwargs["choices"] = [(each.code, each.label) for each in context["systems"]]
        kwargs["help_text"] = render_to_string("competitions/admin/systems.html", context)
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def save(self, request: Request, obj: Event, form: forms.BaseForm, change: bool) -> None:
        if change:
            changes = {
                name: form.cleaned_data[name] for name in form.changed_data if "-" not in name
            }
            if "system" in changes or len(changes) < len(form.changed_data):
                changes["settings"] = obj.settings
            events.update(obj, changes, request.user)
        else:
            events.create(obj, request.user)

    def delete_model(self, request: Request, obj: Event) -> None:
        events.delete(obj, request.user)

    def response_add(self, request: Request, obj: Event, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(obj.pairing_system.first_admin_page, obj.pk)

    def response_change(self, request: Request, obj: Event) -> HttpResponse:
        return redirect("admin:run", obj.pk)


class TrfForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("TRF file"))
    ladder = _ladder_field(Ladder.objects.filter(doubles=False))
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
