import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings import names
from ratings.models import Alias, Ladder, Member
from ratings.models.ladders import POSITION_SETTINGS
from ratings.models.positions import MAX_REASON_LENGTH
from ratings.web.forms.changes import ChangesOnly
from ratings.web.forms.fields import DayInput, MemberField
from ratings.web.forms.numbers import Bounded

MAX_POSITION = 10_000
MAX_LIST_LENGTH = 200_000
MAX_ERRORS = 10

# "3. Ann Lee", or a spreadsheet's row of a number, a name and whatever else.
_NUMBERED = re.compile(r"(?:#?\d+[.):]?\s+|\d+[.):])?([^\t]*)")


class OrderField(forms.CharField):
    """Members' ids, from a name on each line. None if it is left empty."""

    widget = forms.Textarea(attrs={"rows": 8})

    def clean(self, value: Any) -> list[int] | None:
        if not (text := super().clean(value)):
            return None
        members = {member.key: member for member in Member.objects.all()}
        known = {each.key: each.member for each in Alias.objects.select_related("member")} | members
        order: dict[int, int] = {}
        errors = []
        for line, typed in enumerate(map(str.strip, text.splitlines()), 1):
            if not typed:
                continue
            name = _NUMBERED.findall(typed)[0].strip()
            member = known.get(names.key(typed)) or known.get(names.key(name))
            if member is None:
                error = _("Line %(line)d: no member is called “%(name)s”.")
            elif member.left_on:
                error = _("Line %(line)d: %(name)s has left the club.")
            elif order.setdefault(member.pk, line) != line:
                error = _("Line %(line)d: %(name)s is already in the list.")
            else:
                continue
            errors.append(error % {"line": line, "name": member or name[: names.MAX_NAME_LENGTH]})
        if errors:
            raise forms.ValidationError(errors[:MAX_ERRORS])
        return list(order)


class SettingsForm(ChangesOnly, forms.ModelForm):
    class Meta:
        model = Ladder
        fields = ["position_method", "challenge_reach", *POSITION_SETTINGS[1:]]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("only_within_reach") and data.get("challenge_reach", 1) is None:
            self.add_error("challenge_reach", _("Say how many places up a win counts."))

    @property
    def changes(self) -> dict[str, Any]:
        return {
            name: self.cleaned_data[name] for name in self.changed_data if name in self.Meta.fields
        }


class StartForm(SettingsForm):
    order = OrderField(
        label=gettext_lazy("The first order"),
        required=False,
        max_length=MAX_LIST_LENGTH,
        help_text=gettext_lazy(
            "Type or paste one name on each line, from the top. Leave it empty to go by rating. "
            "Anyone else joins at the bottom with their first match."
        ),
    )
    day = forms.DateField(
        label=gettext_lazy("As it stood on"),
        widget=DayInput,
        help_text=gettext_lazy("Later results move it."),
    )

    field_order = ["order", "day"]


class MoveForm(forms.Form):
    name = MemberField(label=gettext_lazy("Player"))
    position = Bounded(
        1,
        MAX_POSITION,
        whole=True,
        required=False,
        label=gettext_lazy("New position"),
        help_text=gettext_lazy("Leave it empty to take them off until their next match."),
    )
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON_LENGTH,
        help_text=gettext_lazy("Members see it in the player’s moves."),
    )
