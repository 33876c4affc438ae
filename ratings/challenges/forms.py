from django import forms

from ratings.models.challenges import MAX_MESSAGE_LENGTH


class ChallengeForm(forms.Form):
    note = forms.CharField(
        label="A message",
        required=False,
        max_length=MAX_MESSAGE_LENGTH,
        help_text="Optional, such as when you can play. Only your opponent sees it.",
    )
