from datetime import date
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.ledger import describe
from ratings.matches.forms.answers import AnswerField
from ratings.matches.services.intake import Submission
from ratings.models import Match, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH, ResultFields, Source
from ratings.web.ids import id_or_none

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class _MemberIdField(forms.Field):
    def __init__(self, missing: "StrOrPromise", *, required: bool = True) -> None:
        super().__init__(required=required, error_messages={"required": missing})

    def to_python(self, value: object) -> int | None:
        if value in self.empty_values:
            return None
        if not (member := id_or_none(str(value))):
            raise forms.ValidationError(self.error_messages["required"])
        return member


class ReportForm(forms.Form):
    """A game as one of its players tells it."""

    player = _MemberIdField(gettext_lazy("Choose who played."))
    opponent = _MemberIdField(gettext_lazy("Choose the opponent."))
    partner = _MemberIdField(gettext_lazy("Choose the partner."), required=False)
    opponent2 = _MemberIdField(gettext_lazy("Choose the second opponent."), required=False)
    result = forms.ChoiceField(
        choices=[(noun, noun) for noun in describe.SCORES],
        error_messages={"required": gettext_lazy("Choose the result.")},
    )
    played_on = forms.DateField(required=False)
    score = forms.CharField(required=False, max_length=MAX_SCORE_LENGTH)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
    friendly = forms.BooleanField(required=False)
    outside_event = forms.BooleanField(required=False)
    answer = AnswerField()
    token = forms.CharField(required=False, max_length=64)

    def as_submission(self, today: date, source: Source) -> Submission:
        data = self.cleaned_data
        result = Result(
            data["player"],
            data["opponent"],
            describe.SCORES[data["result"]],
            data["played_on"] or today,
            data["partner"],
            data["opponent2"],
            Match.Kind.FRIENDLY if data["friendly"] else Match.Kind.RATED,
            data["score"],
            data["note"],
        )
        return Submission(
            result, source, data["answer"], data["token"], outside_event=data["outside_event"]
        )

    @property
    def problems(self) -> list[str]:
        named = {
            "played_on": _("The date: %(problem)s"),
            "score": _("The score: %(problem)s"),
            "note": _("The note: %(problem)s"),
        }
        return [
            named.get(name, "%(problem)s") % {"problem": problem}
            for name, problems in self.errors.items()
            for problem in problems
        ]


class BoardForm(forms.Form):
    """A tap on a board's result. The service says what is wrong with the first two."""

    pair = forms.CharField(required=False)
    outcome = forms.CharField(required=False)
    played_on = forms.DateField(required=False)
    answer = AnswerField()


def as_typed(match: ResultFields, member: int) -> dict[str, Any]:
    """A stored result, as this player would have filled in the form."""
    own = match.side1 if member in match.side1 else match.side2
    opponents = match.opponents_of(member)
    return {
        "opponent": opponents[0],
        "partner": next((each for each in own if each != member), None),
        "opponent2": next(iter(opponents[1:]), None),
        "result": describe.NOUNS[match.points_of(member)],
        "played_on": match.played_on.isoformat(),
        "score": match.score,
        "note": match.note,
        "friendly": match.kind == Match.Kind.FRIENDLY,
    }
