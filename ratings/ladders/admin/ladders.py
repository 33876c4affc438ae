from typing import Any

from django import forms
from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.elo.rules import DEFAULT_PRESET, PRESETS
from ratings.ladders import services
from ratings.ladders.admin.sport import in_words, mind_the_margin
from ratings.ladders.queries.starts import suited_start
from ratings.models import Ladder
from ratings.models.ladders import MAX_BEST_OF, MAX_PLAY_TO
from ratings.web.admin.base import Request, ServiceAdmin
from ratings.web.forms.fields import PRESET_CHOICES
from ratings.web.forms.numbers import Bounded
from ratings.web.forms.sports import SportField

RANKING = ["start_rating", "inactive_after", "challenge_reach"]


class NewLadderForm(forms.ModelForm):
    sport = SportField(help_text=gettext_lazy("It sets how matches are scored."))
    preset = forms.ChoiceField(
        label=gettext_lazy("Rules"), choices=PRESET_CHOICES, initial=DEFAULT_PRESET
    )


class SportLadderForm(forms.ModelForm):
    best_of = forms.TypedChoiceField(
        label=gettext_lazy("Best of"),
        choices=[(count, count) for count in range(1, MAX_BEST_OF + 1, 2)],
        coerce=int,
        help_text=gettext_lazy("Games or sets."),
    )
    play_to = Bounded(
        1,
        MAX_PLAY_TO,
        whole=True,
        required=False,
        label=gettext_lazy("Played to"),
        help_text=gettext_lazy("The points that win a game, or the number that wins a race."),
    )
    draws = forms.BooleanField(
        label=gettext_lazy("A match can end level"),
        required=False,
        help_text=gettext_lazy("Results on record stay as they are."),
    )

    class Meta:
        help_texts = {"colours": gettext_lazy("Pairings then give each side a colour.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["draws"] = self.instance.timeline.all[-1].draws
        self.initial["play_to"] = self.instance.play_to or None

    def clean_play_to(self) -> int:
        return self.cleaned_data["play_to"] or 0


@admin.register(Ladder)
class LadderAdmin(ServiceAdmin):
    change_form_template = "ladders/admin/change_form.html"
    list_display = ["name", "sport_played", "sides", "confirmation"]
    prepopulated_fields = {"slug": ["name"]}
    view_on_site = False
    add_label = gettext_lazy("Add a ladder")
    when_deleted = gettext_lazy(
        "Only a ladder without confirmed results can be deleted. "
        "Its waiting results, events and starting ratings go with it."
    )

    @admin.display(description=gettext_lazy("Games"))
    def sides(self, ladder: Ladder) -> str:
        return _("Doubles") if ladder.doubles else _("Singles")

    @admin.display(description=gettext_lazy("Sport"), ordering="sport")
    def sport_played(self, ladder: Ladder) -> str:
        if ladder.sport:
            return ladder.preset.label
        address = reverse("admin:sport", args=[ladder.pk])
        return format_html('<a href="{}">{}</a>', address, _("Pick the sport…"))

    def get_fieldsets(self, request: Request, obj: Ladder | None = None) -> Any:
        if obj is None:
            return [
                (None, {"fields": ["sport", "name", "slug", "doubles", "confirmation"]}),
                (_("Advanced"), {"fields": ["preset", *RANKING], "classes": ["collapse"]}),
            ]
        general = (None, {"fields": ["name", "slug", "confirmation", *RANKING]})
        if not obj.sport:
            return [general]
        may_have_colours = obj.colours or obj.preset.colours or obj.sport == "other"
        played = [*services.SCORING, "draws", *["colours"] * may_have_colours]
        return [general, (_("How matches are played"), {"fields": played})]

    def get_form(
        self, request: Request, obj: Ladder | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = NewLadderForm if obj is None else SportLadderForm if obj.sport else forms.ModelForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_changeform_initial_data(self, request: Request) -> dict[str, Any]:
        """A club's next ladder is most often for the same sport."""
        return {"sport": Ladder.objects.values_list("sport", flat=True).first()}

    def render_change_form(self, request: Request, context: Any, *args: Any, **kwargs: Any) -> Any:
        # As it is stored: a form that is refused has written on its own copy.
        if stored := context["original"] and Ladder.objects.get(pk=context["original"].pk):
            context |= {"suited": suited_start(stored), "how_it_is_played": in_words(stored)}
        return super().render_change_form(request, context, *args, **kwargs)

    def save(self, request: Request, obj: Ladder, form: forms.ModelForm, change: bool) -> None:
        data = form.cleaned_data
        if not change:
            services.create(obj, PRESETS[data["preset"]], by=request.user, sport=data["sport"])
            return
        before = Ladder.objects.get(pk=obj.pk)
        changes = {name: data[name] for name in form.changed_data}
        if "draws" in changes:
            services.allow_draws(obj, changes.pop("draws"), request.user)
        services.update(obj, changes, request.user)
        mind_the_margin(request, before)

    def delete_model(self, request: Request, obj: Ladder) -> None:
        services.delete(obj, request.user)
