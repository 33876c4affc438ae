"""Results as an admin types them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from ratings.elo.steps import LOSS
from ratings.ledger import describe
from ratings.ledger.roster import Roster
from ratings.matches.forms.score import ScoreForm, with_free_text
from ratings.models import Ladder, Match, Result
from ratings.models.matches import MAX_NOTE_LENGTH, SEATS, with_score
from ratings.scores.parsing import MAX_TEXT_LENGTH
from ratings.scores.score import NO_SCORE
from ratings.scores.scoring import Method
from ratings.web.forms.fields import DayInput, MemberField, NameField

RESULTS = [
    ("1.0", pgettext_lazy("a choice between Player and Opponent", "beat")),
    ("0.5", pgettext_lazy("a choice between Player and Opponent", "drew with")),
    ("0.0", pgettext_lazy("a choice between Player and Opponent", "lost to")),
]
BY_THE_SCORE = ("", pgettext_lazy("a choice between Player and Opponent", "played"))
# A match is left level by its score alone.
KINDS = [(kind.value, kind.label) for kind in Match.Kind if kind != Match.Kind.LEVEL]
ROWS_AT_ONCE = 8
MAX_ROWS = 100


class ResultForm(forms.Form):
    """Where the ladder has scores, the typed one gives the winner."""

    player1 = NameField(label=gettext_lazy("Player"), widget=MemberField.widget)
    partner1 = NameField(label=gettext_lazy("Partner"), widget=MemberField.widget)
    result = forms.TypedChoiceField(
        label=gettext_lazy("Result"), choices=RESULTS, coerce=float, initial=RESULTS[0][0]
    )
    player2 = NameField(label=gettext_lazy("Opponent"), widget=MemberField.widget)
    partner2 = NameField(label=gettext_lazy("Second opponent"), widget=MemberField.widget)
    score = forms.CharField(label=gettext_lazy("Score"), required=False, max_length=MAX_TEXT_LENGTH)
    asked = forms.CharField(widget=forms.HiddenInput, required=False)  # as in `ScoreForm`

    scoreline = NO_SCORE

    def __init__(self, *args: Any, ladder: Ladder, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ladder, self.has_score = ladder, ladder.scoring.method != Method.NONE
        if not ladder.doubles:
            del self.fields["partner1"], self.fields["partner2"]
        result = self.fields["result"]
        if self.has_score:
            result.initial, result.required = BY_THE_SCORE[0], False
            self.fields["score"].widget.attrs |= {"autocomplete": "off", "autocapitalize": "none"}
        # A draw that is already chosen stays on offer, or the form would show it as a win.
        is_draw = str(self["result"].value()) == RESULTS[1][0]
        has_draws = is_draw or any(rules.draws for rules in ladder.timeline.all)
        choices = RESULTS if has_draws else RESULTS[::2]
        result.choices = [BY_THE_SCORE, *choices] if self.has_score else choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.has_score and {"result", "score"} <= self.cleaned_data.keys():
            self._read_score()

    def _read_score(self) -> None:
        data = self.cleaned_data
        typed = {name: data.get(name) for name in ("score", "asked")}
        told = ScoreForm(typed | {"result": describe.NOUNS.get(data["result"], "")}, self.ladder)
        if told.is_valid():
            data["result"], self.scoreline = told.points, told.scoreline
            return
        self.data = {**dict(self.data.items()), self.add_prefix("asked"): told.data["asked"]}
        self.add_error(None, forms.ValidationError(told.non_field_errors().as_data()))

    @property
    def is_asking(self) -> bool:
        """Whether all that holds it back is a question, which sending it again answers."""
        return list(self.errors) == [NON_FIELD_ERRORS] and self.has_error(
            NON_FIELD_ERRORS, "unusual"
        )

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[seat] for seat in SEATS if seat in self.cleaned_data]

    def as_result(self, ids: dict[str, int], day: date) -> Result:
        """`ids` gives the member for each typed name."""
        data = self.cleaned_data
        first, second, *partners = (ids[name] for name in self.names)
        extras = {name: data[name] for name in ("kind", "note") if name in data}
        return self._scored(Result(first, second, data["result"], day, *partners, **extras))  # type: ignore[arg-type]

    def _scored(self, result: Result) -> Result:
        if not self.has_score:
            return with_free_text(result, self.cleaned_data["score"])
        return with_score(result, self.scoreline, draws=self._has_draws(result))

    def _has_draws(self, result: Result) -> bool:
        return self.ladder.timeline.on(result.played_on).draws


class EntryForm(ResultForm):
    outside_event = forms.BooleanField(label=gettext_lazy("Not the event’s game"), required=False)

    def __init__(self, *args: Any, has_boards: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not has_boards:
            del self.fields["outside_event"]

    def has_changed(self) -> bool:
        # An empty row may still hold the choice that another ladder's page began with.
        return bool(set(self.changed_data) - {"result", "asked"})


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
    typed = [
        row if row.get("player1") or row.get("player2") or row.get("score") else {} for row in typed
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
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), choices=KINDS)
    note = forms.CharField(label=gettext_lazy("Note"), required=False, max_length=MAX_NOTE_LENGTH)
    reason = forms.CharField(
        label=gettext_lazy("Reason or ruling"),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        help_text=gettext_lazy("Both players see it."),
    )
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, match: Match, people: Roster) -> None:
        super().__init__(data, ladder=match.ladder, initial=_as_typed(match, people))
        self.match = match
        if self.has_score:
            self.fields["score"].help_text = _("From the first player’s side.")

    @property
    def is_edited(self) -> bool:
        return bool(set(self.changed_data) - {"reason", "version", "asked"})

    @property
    def _keeps_score(self) -> bool:
        """A score that is left alone stays as it is stored, even text that is not data."""
        return not {"result", "score"} & set(self.changed_data)

    def clean(self) -> None:
        data = self.cleaned_data
        if self._keeps_score:
            data["result"], self.scoreline = self.match.result, self.match.scoreline
        else:
            super().clean()
        is_forfeit = self.has_score and data.get("kind") == Match.Kind.FORFEIT
        is_changed = "kind" in self.changed_data or not self._keeps_score
        if is_forfeit and is_changed and self.scoreline.own is not None:
            self.add_error("kind", _("A forfeit has no score. Clear it, or choose another kind."))

    def _scored(self, result: Result) -> Result:
        if not self._keeps_score:
            return super()._scored(result)
        scored = with_score(result, self.scoreline, draws=self._has_draws(result))
        return scored._replace(score=self.match.score)

    def in_words(self) -> str:
        data = self.cleaned_data
        result = self.as_result(dict.fromkeys(self.names, 0), data["played_on"])
        first, second = (" & ".join(self.names[side::2]) for side in (0, 1))
        side_size = len(self.names) // 2
        if data["result"] == LOSS:
            # Translators: The plural is for doubles, where each side is a pair.
            sentence = ngettext(
                "%(first)s lost to %(second)s", "%(first)s lost to %(second)s", side_size
            )
        else:
            sentence = describe.headline_format(data["result"], side_size, result.kind)
        kind = describe.kind(Match(kind=result.kind))
        score = result.score or describe.full_scoreline(result.scoreline)
        facts = [describe.full_day(data["played_on"]), kind, score]
        return ", ".join([sentence % {"first": first, "second": second}, *filter(None, facts)])


def _as_typed(match: Match, people: Roster) -> dict[str, Any]:
    seats = {seat: people[pk].name for seat, pk in zip(SEATS, match.seats, strict=True) if pk}
    typed = {**match.as_result._asdict(), **seats, "version": match.version}
    if match.kind == Match.Kind.LEVEL:
        typed["kind"] = Match.Kind.RATED.value
    written = str(match.scoreline)
    if match.ladder.scoring.method == Method.NONE:
        return typed | {"score": match.score or written}
    if match.scoreline.result is not None:
        typed["result"] = BY_THE_SCORE[0]
    return typed | {"score": written or match.score, "asked": written}
