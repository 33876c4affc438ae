from django import forms

from ratings.models.seasons import MAX_SEASON_NAME_LENGTH
from ratings.web.forms.fields import DayInput


class ClosingForm(forms.Form):
    name = forms.CharField(label="The season’s name", max_length=MAX_SEASON_NAME_LENGTH)
    last_day = forms.DateField(label="Its last day", widget=DayInput)
    pull = forms.IntegerField(
        label="Pull ratings back, in %",
        required=False,
        min_value=0,
        max_value=100,
        help_text="0 keeps every rating. 100 puts everyone on the starting rating.",
    )
    after = forms.IntegerField(required=False, widget=forms.HiddenInput)
