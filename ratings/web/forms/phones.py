from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy

from ratings import phones
from ratings.web.forms.fields import as_form_error


class PhoneField(forms.CharField):
    """Its value is the stored form, which it shows with the country code that it understood."""

    widget = forms.TelInput(attrs={"autocomplete": "tel"})

    def __init__(self, **options: Any) -> None:
        super().__init__(label=gettext_lazy("Phone"), required=False, **options)

    def clean(self, value: Any) -> str:
        with as_form_error():
            typed = super().clean(value)
            return typed and phones.read(typed, timezone.get_current_timezone_name())
