"""Numbers with bounds, whose every error says what would do."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from ratings.models.ladders import MAX_RATING, MIN_RATING

MIN_K, MAX_K = 1, 200


def _advice(low: int, high: int, whole: bool) -> str:
    bounds = {"low": low, "high": high}
    if whole:
        return _("Give a whole number from %(low)d to %(high)d.") % bounds
    return _("Give a number from %(low)d to %(high)d.") % bounds


class Bounded(forms.FloatField):
    def __init__(self, low: int, high: int, *, whole: bool = False, **options: Any) -> None:
        self.whole = whole
        self.advice = lazy(_advice, str)(low, high, whole)
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), self.advice)
        super().__init__(min_value=low, max_value=high, error_messages=errors, **options)

    def clean(self, value: Any) -> Any:
        number = super().clean(value)
        if number is not None and number.is_integer():
            return int(number)
        if number is not None and self.whole:
            raise forms.ValidationError(self.advice)
        return number


class RatingField(Bounded):
    def __init__(self, **options: Any) -> None:
        super().__init__(MIN_RATING, MAX_RATING, **options)


class KField(Bounded):
    def __init__(self, **options: Any) -> None:
        super().__init__(MIN_K, MAX_K, **options)
