"""Results as an admin types them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from ratings.elo.steps import LOSS
from ratings.ledger import describe
from ratings.ledger.roster import Roster
from ratings.models import Ladder, Match, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH, SEATS
from ratings.web.forms.fields import DayInput, MemberField, NameField

RESULTS = [
    ("1.0", pgettext_lazy("a choice between Player and Opponent", "beat")),
    ("0.5", pgettext_lazy("a choice between Player and Opponent", "drew with")),
    ("0.0", pgettext_lazy("a choice between Player and Opponent", "lost to")),
]
ROWS_AT_ONCE = 8
MAX_ROWS = 100


class ResultForm(forms.Form):
    player1 = NameField(label=gettext_lazy("Player"), widget=MemberField.widget)
    partner1 = NameField(label=gettext_lazy("Partner"), widget=MemberField.widget)
    result = forms.TypedChoiceField(
        label=gettext_lazy("Result"), choices=RESULTS, coerce=float, initial=RESULTS[0][0]
    )
    player2 = NameField(label=gettext_lazy("Opponent"), widget=MemberField.widget)
    partner2 = NameField(label=gettext_lazy("Second opponent"), widget=MemberField.widget)
    score = forms.CharField(
        label=gettext_lazy("Score"), required=False, max_length=MAX_SCORE_LENGTH
    )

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


class EntryForm(ResultForm):
    outside_event = forms.BooleanField(label=gettext_lazy("Not the event’s game"), required=False)

    def __init__(self, *args: Any, has_boards: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not has_boards:
            del self.fields["outside_event"]


class BaseEntryFormSet(forms.BaseFormSet):
    typed: Sequence[dict[str, str]] = ()

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        # Not the formset's own `initial`, whose rows could then not be left empty.
        is_typed = index is not None and index < len(self.typed)
        return super().get_form_kwargs(index) | (
            {"initial": self.typed[index or 0]} if is_typed else {}
        )


EntryFormSet = forms.formset_factory(
    EntryForm,
    BaseEntryFormSet,
    extra=ROWS_AT_ONCE,
    max_num=MAX_ROWS,
    absolute_max=MAX_ROWS,
    validate_max=True,
)


def formset_as_typed(sent: Mapping[str, Any], more: int, **form_kwargs: Any) -> BaseEntryFormSet:
    """The same rows again, unchecked and unsaved, with `more` empty ones below."""
    typed = [
        {name: sent[key] for name in EntryForm.base_fields if (key := f"form-{n}-{name}") in sent}
        for n in range(MAX_ROWS)
        if f"form-{n}-result" in sent
    ]
    formset = EntryFormSet(form_kwargs=form_kwargs)
    formset.typed, formset.extra = typed, max(len(typed) + more, ROWS_AT_ONCE)
    return formset


class DayForm(forms.Form):
    played_on = forms.DateField(label=gettext_lazy("Played on"), widget=DayInput)
    # Each row's token is this one and the row's number.
    token = forms.CharField(widget=forms.HiddenInput, max_length=60, required=False)


class CorrectionForm(ResultForm):
    played_on = forms.DateField(label=gettext_lazy("Played on"), widget=DayInput)
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), choices=Match.Kind)
    note = forms.CharField(label=gettext_lazy("Note"), required=False, max_length=MAX_NOTE_LENGTH)
    reason = forms.CharField(
        label=gettext_lazy("Reason or ruling"),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        help_text=gettext_lazy("Both players see it."),
    )
    version = forms.IntegerField(widget=forms.HiddenInput)

    def in_words(self) -> str:
        data = self.cleaned_data
        first, second = (" & ".join(self.names[side::2]) for side in (0, 1))
        side_size = len(self.names) // 2
        if data["result"] == LOSS:
            # Translators: The plural is for doubles, where each side is a pair.
            sentence = ngettext(
                "%(first)s lost to %(second)s", "%(first)s lost to %(second)s", side_size
            )
        else:
            sentence = describe.headline_format(data["result"], side_size)
        kind = describe.kind(Match(kind=data["kind"]))
        facts = [describe.full_day(data["played_on"]), kind, data["score"]]
        return ", ".join([sentence % {"first": first, "second": second}, *filter(None, facts)])

    @staticmethod
    def as_typed(match: Match, people: Roster) -> dict[str, Any]:
        seats = {seat: people[pk].name for seat, pk in zip(SEATS, match.seats, strict=True) if pk}
        return {**match.as_result._asdict(), **seats, "version": match.version}
