"""Results as an admin types them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms

from ratings.ledger.describe import full_day
from ratings.ledger.roster import Roster
from ratings.models import Ladder, Match, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH, SEATS
from ratings.web.forms.fields import DayInput, MemberField, NameField

RESULTS = [("1.0", "beat"), ("0.5", "drew with"), ("0.0", "lost to")]
SLIPS_AT_ONCE = 8
MAX_SLIPS = 100


class ResultForm(forms.Form):
    player1 = NameField(label="Player", widget=MemberField.widget)
    partner1 = NameField(label="Partner", widget=MemberField.widget)
    result = forms.TypedChoiceField(choices=RESULTS, coerce=float, initial=RESULTS[0][0])
    player2 = NameField(label="Opponent", widget=MemberField.widget)
    partner2 = NameField(label="Second opponent", widget=MemberField.widget)
    score = forms.CharField(required=False, max_length=MAX_SCORE_LENGTH)

    def __init__(self, *args: Any, ladder: Ladder, **options: Any) -> None:
        super().__init__(*args, **options)
        if not ladder.doubles:
            del self.fields["partner1"], self.fields["partner2"]
        # A draw that is already chosen stays on offer, or the form would show it as a win.
        is_draw = str(self["result"].value()) == RESULTS[1][0]
        if not (is_draw or any(rules.draws for rules in ladder.timeline.all)):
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


class SlipForm(ResultForm):
    outside_event = forms.BooleanField(label="Not the event’s game", required=False)

    def __init__(self, *args: Any, has_boards: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not has_boards:
            del self.fields["outside_event"]


class BaseSlips(forms.BaseFormSet):
    typed: Sequence[dict[str, str]] = ()

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        # Not the formset's own `initial`, whose rows could then not be left empty.
        is_typed = index is not None and index < len(self.typed)
        return super().get_form_kwargs(index) | (
            {"initial": self.typed[index or 0]} if is_typed else {}
        )


Slips = forms.formset_factory(
    SlipForm,
    BaseSlips,
    extra=SLIPS_AT_ONCE,
    max_num=MAX_SLIPS,
    absolute_max=MAX_SLIPS,
    validate_max=True,
)


def slips_as_typed(sent: Mapping[str, Any], more: int, **form_kwargs: Any) -> BaseSlips:
    """The same rows again, unchecked and unsaved, with `more` empty ones below."""
    typed = [
        {name: sent[key] for name in SlipForm.base_fields if (key := f"form-{n}-{name}") in sent}
        for n in range(MAX_SLIPS)
        if f"form-{n}-result" in sent
    ]
    slips = Slips(form_kwargs=form_kwargs)
    slips.typed, slips.extra = typed, max(len(typed) + more, SLIPS_AT_ONCE)
    return slips


class EveningForm(forms.Form):
    played_on = forms.DateField(widget=DayInput)
    # Each slip's token is this one and the slip's number.
    token = forms.CharField(widget=forms.HiddenInput, max_length=60, required=False)


class CorrectionForm(ResultForm):
    played_on = forms.DateField(widget=DayInput)
    kind = forms.ChoiceField(choices=Match.Kind)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
    reason = forms.CharField(
        label="Reason or ruling",
        required=False,
        max_length=MAX_NOTE_LENGTH,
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
