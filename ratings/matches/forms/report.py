from datetime import date
from typing import Any

from django import forms

from ratings.ledger import describe
from ratings.matches.forms.answers import AnswerField
from ratings.matches.services.intake import Submission
from ratings.models import Match, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH, ResultFields, Source


def _member(missing: str, required: bool = True) -> forms.IntegerField:
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), missing)
    return forms.IntegerField(
        required=required, min_value=1, max_value=10**15, error_messages=errors
    )


class ReportForm(forms.Form):
    """A game as one of its players tells it."""

    player = _member("Choose who played.")
    opponent = _member("Choose the opponent.")
    partner = _member("Choose the partner.", required=False)
    opponent2 = _member("Choose the second opponent.", required=False)
    result = forms.ChoiceField(
        choices=[(noun, noun) for noun in describe.SCORES],
        error_messages={"required": "Choose the result."},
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
        named = {"played_on": "The date: ", "score": "The score: ", "note": "The note: "}
        return [
            f"{named.get(name, '')}{each}" for name, many in self.errors.items() for each in many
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
