"""Results as an admin types them."""

from datetime import date
from typing import Any

from django import forms

from ratings.describe import full_day
from ratings.forms.fields import DayInput, MemberField, NameField
from ratings.models import Ladder, Match, Result
from ratings.models.matches import LONGEST_NOTE, LONGEST_SCORE, SEATS
from ratings.queries.roster import Roster

RESULTS = [("1.0", "beat"), ("0.5", "drew with"), ("0.0", "lost to")]


class ResultFields(forms.Form):
    player1 = NameField(label="Player", widget=MemberField.widget)
    partner1 = NameField(label="Partner", widget=MemberField.widget)
    result = forms.TypedChoiceField(choices=RESULTS, coerce=float, initial=RESULTS[0][0])
    player2 = NameField(label="Opponent", widget=MemberField.widget)
    partner2 = NameField(label="Second opponent", widget=MemberField.widget)
    score = forms.CharField(required=False, max_length=LONGEST_SCORE)

    def __init__(self, *args: Any, ladder: Ladder, **options: Any) -> None:
        super().__init__(*args, **options)
        if not ladder.doubles:
            del self.fields["partner1"], self.fields["partner2"]
        if not any(rules.draws for rules in ladder.timeline.all) and not self.initial:
            self.fields["result"].choices = RESULTS[::2]  # type: ignore[attr-defined]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[seat] for seat in SEATS if seat in self.cleaned_data]

    def as_result(self, ids: dict[str, int], day: date) -> Result:
        """`ids` gives the member for each typed name."""
        data = self.cleaned_data
        first, second, *partners = (ids[name] for name in self.names)
        extras = {name: data[name] for name in ("kind", "score", "note") if name in data}
        return Result(first, second, data["result"], day, *partners, **extras)  # type: ignore[arg-type]


Slips = forms.formset_factory(
    ResultFields, extra=8, max_num=100, absolute_max=100, validate_max=True
)


class EveningForm(forms.Form):
    played_on = forms.DateField(widget=DayInput)
    token = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)


class CorrectionForm(ResultFields):
    played_on = forms.DateField(widget=DayInput)
    kind = forms.ChoiceField(choices=Match.Kind)
    note = forms.CharField(required=False, max_length=LONGEST_NOTE)
    reason = forms.CharField(
        label="Reason or ruling",
        required=False,
        max_length=LONGEST_NOTE,
        help_text="Both players see it.",
    )
    version = forms.IntegerField(widget=forms.HiddenInput)

    def in_words(self) -> str:
        data = self.cleaned_data
        first, second = (" & ".join(self.names[side::2]) for side in (0, 1))
        verb = dict(RESULTS)[str(data["result"])]
        facts = [full_day(data["played_on"]), data["kind"], data["score"]]
        return ", ".join([f"{first} {verb} {second}", *filter(None, facts)])

    @staticmethod
    def as_typed(match: Match, people: Roster) -> dict[str, Any]:
        seats = {seat: people[pk].name for seat, pk in zip(SEATS, match.seats, strict=True) if pk}
        return {**match.as_result._asdict(), **seats, "version": match.version}
