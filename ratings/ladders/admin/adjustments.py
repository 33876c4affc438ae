from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.utils import timezone
from django.utils.translation import gettext_lazy

from ratings.ladders import services
from ratings.models import Adjustment, Ladder
from ratings.web.admin.base import Request, ServiceAdmin
from ratings.web.forms.fields import DayInput, MemberField


class AdjustmentForm(forms.ModelForm):
    ladder = forms.ModelChoiceField(
        Ladder.objects.all(), label=gettext_lazy("Ladder"), empty_label=None
    )
    member = MemberField(label=gettext_lazy("Member"))
    kind = forms.ChoiceField(label=gettext_lazy("What to do"), choices=Adjustment.Kind.choices[:2])
    amount = forms.FloatField(
        label=gettext_lazy("Points, or the rating"),
        help_text=gettext_lazy("A minus sign takes points away."),
    )
    # Translators: the label of the day on which an adjustment takes effect.
    on = forms.DateField(label=gettext_lazy("On"), widget=DayInput, initial=timezone.localdate)
    reason = forms.CharField(
        label=gettext_lazy("Reason"), max_length=200, help_text=gettext_lazy("The player sees it.")
    )


@admin.register(Adjustment)
class AdjustmentAdmin(ServiceAdmin):
    form = AdjustmentForm
    list_display = ["explanation", "member", "kind", "amount", "day"]
    list_select_related = ["member", "season"]
    list_filter = ["ladder"]
    add_label = gettext_lazy("Adjust a rating")
    when_empty = gettext_lazy(
        "No rating has been moved by hand. Use this for a penalty or a bonus. "
        "If a result is wrong, correct it under Results instead."
    )
    when_deleted = gettext_lazy("Ratings are worked out again as if it had never been made.")

    @admin.display(description=gettext_lazy("Reason"), ordering="reason")
    def explanation(self, adjustment: Adjustment) -> str:
        return adjustment.explanation

    @admin.display(description=gettext_lazy("Day"))
    def day(self, adjustment: Adjustment) -> date:
        return adjustment.day

    def get_fields(self, request: Request, obj: Adjustment | None = None) -> Any:
        return [
            "ladder",
            "member",
            "kind",
            "amount",
            *(self.get_readonly_fields(request, obj) or ["on", "reason"]),
        ]

    def get_readonly_fields(self, request: Request, obj: Adjustment | None = None) -> list[str]:
        return ["day", "explanation"] if obj else []

    def has_change_permission(self, request: Request, obj: Adjustment | None = None) -> bool:
        return False

    def render_change_form(self, request: Request, context: Any, *args: Any, **kwargs: Any) -> Any:
        is_pull = context["original"] and context["original"].kind == Adjustment.Kind.SEASON
        context["show_delete"] = not is_pull
        return super().render_change_form(request, context, *args, **kwargs)

    def save(self, request: Request, obj: Adjustment, form: forms.ModelForm, change: bool) -> None:
        day = form.cleaned_data["on"]
        what = obj.member_id, obj.kind, obj.amount, day, obj.reason
        obj.pk = services.adjust(obj.ladder, *what, by=request.user).pk

    def delete_model(self, request: Request, obj: Adjustment) -> None:
        services.remove_adjustment(obj, request.user)
