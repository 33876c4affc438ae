from django import forms
from django.utils.translation import gettext_lazy as _

from ratings.models.seasons import MAX_SEASON_NAME_LENGTH
from ratings.web.forms.fields import DayInput


class ClosingForm(forms.Form):
    name = forms.CharField(label=_("The season’s name"), max_length=MAX_SEASON_NAME_LENGTH)
    last_day = forms.DateField(label=_("Its last day"), widget=DayInput)
    pull = forms.IntegerField(
        label=_("Pull ratings back, in %"),
        required=False,
        min_value=0,
        max_value=100,
        help_text=_("0 keeps every rating. 100 puts everyone on the starting rating."),
    )
    after = forms.IntegerField(required=False, widget=forms.HiddenInput)
