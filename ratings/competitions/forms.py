from django import forms

from ratings.matches.forms.answers import AnswerField


class BoardForm(forms.Form):
    """What goes with a board's result. The service says what is wrong with the first two."""

    pair = forms.CharField(required=False)
    outcome = forms.CharField(required=False)  # Without it, a `ScoreForm` says how it went.
    played_on = forms.DateField(required=False)
    answer = AnswerField()
