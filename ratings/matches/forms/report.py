from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.matches.forms.answers import AnswerField, with_fixture
from ratings.matches.forms.score import ScoreForm, as_entered
from ratings.matches.services.intake import Submission
from ratings.models import Ladder, Result
from ratings.models.matches import MAX_NOTE_LENGTH, ResultFields, Source
from ratings.web.ids import id_or_none
from ratings.web.picker import SEATS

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


class ReportForm(ScoreForm):
    """A game as one of its players tells it."""

    player = _MemberIdField(gettext_lazy("Choose who played."))
    opponent = _MemberIdField(gettext_lazy("Choose the opponent."))
    partner = _MemberIdField(gettext_lazy("Choose the partner."), required=False)
    opponent2 = _MemberIdField(gettext_lazy("Choose the second opponent."), required=False)
    played_on = forms.DateField(required=False)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
    outside_event = forms.BooleanField(required=False)
    fixture = forms.CharField(required=False)
    answer = AnswerField()
    token = forms.CharField(required=False, max_length=64)

    def as_submission(self, today: date, source: Source) -> Submission:
        data = self.cleaned_data
        result = Result(
            data["player"],
            data["opponent"],
            self.points,
            data["played_on"] or today,
            data["partner"],
            data["opponent2"],
            note=data["note"],
        )
        submission = Submission(
            self.scored(result),
            source,
            data["answer"],
            data["token"],
            outside_event=data["outside_event"],
        )
        return with_fixture(submission, data["fixture"])

    def day(self, today: date) -> date:
        """As far as it can be read, whatever else the form lacks."""
        try:
            return self.fields["played_on"].clean(self.data.get("played_on")) or today
        except forms.ValidationError:
            return today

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


def seats_of(own: Sequence[int], other: Sequence[int], first: int) -> dict[str, int]:
    """Two sides by the form's names for their seats, as `first` would report their game."""
    if first in other:
        own, other = other, own
    partners = [each for each in own if each != first]
    return dict(zip(SEATS, (first, other[0], *partners, *other[1:]), strict=False))


def as_typed(match: ResultFields, member: int, ladder: Ladder) -> dict[str, Any]:
    """A stored result, as this player would have filled in the form."""
    return {
        **seats_of(match.side1, match.side2, member),
        **as_entered(match, member, ladder),
        "played_on": match.played_on.isoformat(),
        "note": match.note,
    }
