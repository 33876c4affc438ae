"""The calculator's forms. They are bound to the query string."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.scores.score import MAX_COUNT
from ratings.web.forms.numbers import Bounded, KField, RatingField

MAX_ROUNDS = 100


class GameForm(forms.Form):
    rating = RatingField(label=gettext_lazy("Your rating"), initial=1600)
    k = KField(label=gettext_lazy("Your K"), initial=20)
    opponent = RatingField(label=gettext_lazy("Their rating"), initial=1400)
    opponent_k = KField(label=gettext_lazy("Their K"), initial=20)
    margin = Bounded(
        1,
        MAX_COUNT,
        whole=True,
        label=gettext_lazy("Won by"),
        required=False,
        help_text=gettext_lazy("If the margin counts: 2 for 3–1."),
    )
    usual_margin = Bounded(1, MAX_COUNT, label=gettext_lazy("Usual margin"), required=False)

    def clean(self) -> None:
        if (
            not self.errors
            and self.cleaned_data["margin"]
            and not self.cleaned_data["usual_margin"]
        ):
            self.add_error("usual_margin", _("Give the usual margin, such as 2."))


class RatingsField(forms.CharField):
    def clean(self, value: str | None) -> list[float]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if len(words) > MAX_ROUNDS:
            raise forms.ValidationError(_("Give at most %(max)d ratings.") % {"max": MAX_ROUNDS})
        return [self._rating(word) for word in words]

    @staticmethod
    def _rating(word: str) -> float:
        try:
            return RatingField().clean(word)
        except forms.ValidationError as error:
            raise forms.ValidationError(
                [_("“%(text)s” is no rating.") % {"text": word[:12]}, error.messages[0]]
            ) from None


class PointsField(Bounded):
    """Takes 5½, 5 1/2, 5.5 and 5,5 alike."""

    def to_python(self, value: str | None) -> Any:
        return super().to_python(
            re.sub(r"\s?(½|\b1/2)$", ".5", (value or "").strip().replace(",", "."))
        )

    def validate(self, value: float) -> None:
        super().validate(value)
        if value * 2 % 1:
            raise forms.ValidationError(_("Points come in halves, such as 5 or 5.5."))


class TournamentForm(forms.Form):
    rating = RatingField(label=gettext_lazy("Your rating"), initial=1600)
    k = KField(label=gettext_lazy("Your K"), initial=20)
    opponents = RatingsField(
        label=gettext_lazy("Your opponents’ ratings"),
        required=False,
        max_length=1000,
        initial="1200 1550 1750",
        help_text=gettext_lazy(
            "With spaces or commas between. Or clear this, and give the next two."
        ),
    )
    average = RatingField(label=gettext_lazy("Their average"), required=False)
    rounds = Bounded(1, MAX_ROUNDS, whole=True, label=gettext_lazy("Rounds"), required=False)
    points = PointsField(
        0,
        MAX_ROUNDS,
        label=gettext_lazy("Points you scored"),
        initial=2,
        widget=forms.TextInput(attrs={"inputmode": "decimal"}),
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        average, rounds = data["average"], data["rounds"]
        data["are_listed"] = bool(data["opponents"])
        if data["are_listed"]:
            if average is not None or rounds not in (None, len(data["opponents"])):
                raise forms.ValidationError(
                    _(
                        "Give either the opponents’ ratings, or their average and the rounds: "
                        "clear one or the other."
                    )
                )
        elif average is None or rounds is None:
            raise forms.ValidationError(
                _("Give the opponents’ ratings, or both their average and the number of rounds.")
            )
        else:
            data["opponents"] = [average] * rounds
        if data["points"] > len(data["opponents"]):
            self.add_error(
                "points", _("These games give at most %(max)d.") % {"max": len(data["opponents"])}
            )
        return data
