from django import forms

from ratings.models.challenges import LONGEST_MESSAGE


class ChallengeForm(forms.Form):
    note = forms.CharField(
        label="A message",
        required=False,
        max_length=LONGEST_MESSAGE,
        help_text="Optional, such as when you can play. Only your opponent sees it.",
    )
