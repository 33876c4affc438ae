from typing import Any

from django import forms
from django.contrib import admin
from django.utils import timezone

from ratings.elo.rules import DEFAULT_PRESET, PRESETS
from ratings.ladders import services
from ratings.models import Adjustment, Ladder
from ratings.web.admin.base import Request, ServiceAdmin
from ratings.web.forms.fields import PRESET_CHOICES, DayInput, MemberField

SETTINGS = ["start_rating", "confirmation", "inactive_after", "challenge_reach"]


class NewLadderForm(forms.ModelForm):
    preset = forms.ChoiceField(label="Rules", choices=PRESET_CHOICES, initial=DEFAULT_PRESET)


@admin.register(Ladder)
class LadderAdmin(ServiceAdmin):
    change_form_template = "ladders/admin/change_form.html"
    list_display = ["name", "sides", "confirmation"]
    prepopulated_fields = {"slug": ["name"]}
    view_on_site = False
    add_label = "Add a ladder"
    when_deleted = (
        "Only a ladder without confirmed results can be deleted. "
        "Its waiting results, events and starting ratings go with it."
    )

    @admin.display(description="Games")
    def sides(self, ladder: Ladder) -> str:
        return "Doubles" if ladder.doubles else "Singles"

    def get_fields(self, request: Request, obj: Any = None) -> Any:
        return ["name", "slug", *([] if obj else ["doubles", "preset"]), *SETTINGS]

    def get_form(
        self, request: Request, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = forms.ModelForm if obj else NewLadderForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def save(self, request: Request, obj: Ladder, form: Any, change: bool) -> None:
        data = form.cleaned_data
        if change:
            services.update(obj, {name: data[name] for name in form.changed_data}, request.user)
        else:
            services.create(obj, PRESETS[data["preset"]], by=request.user)

    def delete_model(self, request: Request, obj: Ladder) -> None:
        services.delete(obj, request.user)


class AdjustmentForm(forms.ModelForm):
    ladder = forms.ModelChoiceField(Ladder.objects.all(), empty_label=None)
    member = MemberField()
    kind = forms.ChoiceField(label="What to do", choices=Adjustment.Kind.choices[:2])
    amount = forms.FloatField(
        label="Points, or the rating", help_text="A minus sign takes points away."
    )
    on = forms.DateField(widget=DayInput, initial=timezone.localdate)
    reason = forms.CharField(max_length=200, help_text="The player sees it.")


@admin.register(Adjustment)
class AdjustmentAdmin(ServiceAdmin):
    form = AdjustmentForm
    list_display = ["reason", "member", "kind", "amount", "day"]
    list_select_related = ["member"]
    list_filter = ["ladder"]
    add_label = "Adjust a rating"
    when_empty = (
        "No rating has been moved by hand. Use this for a penalty or a bonus. "
        "If a result is wrong, correct it under Results instead."
    )
    when_deleted = "Ratings are worked out again as if it had never been made."

    def get_fields(self, request: Request, obj: Any = None) -> Any:
        return ["ladder", "member", "kind", "amount", "day" if obj else "on", "reason"]

    def get_readonly_fields(self, request: Request, obj: Any = None) -> Any:
        return ["day"] if obj else []

    def has_change_permission(self, request: Request, obj: Any = None) -> bool:
        return False

    def render_change_form(self, request: Request, context: Any, *args: Any, **kwargs: Any) -> Any:
        is_pull = context["original"] and context["original"].kind == Adjustment.Kind.SEASON
        context["show_delete"] = not is_pull
        return super().render_change_form(request, context, *args, **kwargs)

    def save(self, request: Request, obj: Adjustment, form: Any, change: bool) -> None:
        day = form.cleaned_data["on"]
        what = obj.member_id, obj.kind, obj.amount, day, obj.reason
        obj.pk = services.adjust(obj.ladder, *what, by=request.user).pk

    def delete_model(self, request: Request, obj: Adjustment) -> None:
        services.remove_adjustment(obj, request.user)
