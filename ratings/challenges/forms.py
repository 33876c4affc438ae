from django import forms
from django.utils.translation import gettext_lazy

from ratings.models.challenges import MAX_MESSAGE_LENGTH


class ChallengeForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("A message"),
        required=False,
        max_length=MAX_MESSAGE_LENGTH,
        help_text=gettext_lazy("Optional, such as when you can play. Only the players see it."),
    )
