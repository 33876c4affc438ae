"""Fields that several forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings import names
from ratings.errors import Refused
from ratings.models import Ladder, Member
from ratings.web.jinja import macro

PRESET_CHOICES = [
    ("fide", gettext_lazy("Standard: newcomers move fast, then ratings settle (a good default)")),
    ("adaptive", gettext_lazy("Adaptive: the less certain a rating, the faster it moves")),
    ("classic", gettext_lazy("Classic: Elo’s table, and events rated as a whole")),
    ("fixed-32", gettext_lazy("Plain Elo, lively (K 32)")),
    ("fixed-20", gettext_lazy("Plain Elo, steady (K 20)")),
    ("fixed-16", gettext_lazy("Plain Elo, calm (K 16)")),
]


def preset_labels(ladder: Ladder) -> dict[str, Any]:
    labels: dict[str, Any] = dict(PRESET_CHOICES)
    if ladder.preset.is_chess:
        labels["fide"] = _("Like FIDE: newcomers move fast, then ratings settle (a good default)")
    return labels


def preset_name(preset: str, ladder: Ladder) -> str:
    """As commands take it, in every language. But FIDE means nothing outside chess."""
    if preset == "fide" and not ladder.preset.is_chess:
        # Translators: the name of the default rating rules.
        return _("standard")
    return preset


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class LongSelect(forms.Select):
    """Django draws each option through a template, which is slow for hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        select = macro("web/parts/options.html", "select")
        return SafeString(select(name, attrs["id"], self.choices, value))


class TimeZoneField(forms.ChoiceField):
    widget = LongSelect

    def __init__(self, **options: Any) -> None:
        help_text = gettext_lazy("It decides what “today” is.")
        super().__init__(choices=_time_zones, help_text=help_text, **options)


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = available_timezones() - {"localtime", "Factory"}  # no-translate
    return [(zone, zone) for zone in sorted(zones)]


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=names.MAX_NAME_LENGTH, **options)

    def clean(self, value: Any) -> str:
        with as_form_error():
            return (typed := super().clean(value)) and names.tidy(typed)


class MemberField(NameField):
    """A member, typed by name. The page offers the names in a datalist called "members"."""

    widget = forms.TextInput(attrs={"list": "members", "autocomplete": "off"})

    def clean(self, value: Any) -> Any:
        if not (name := super().clean(value)):
            return None
        if member := Member.objects.named(name):
            return member
        raise forms.ValidationError(_("No member is called “%(name)s”.") % {"name": name})


class NewPasswordField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    default_validators = [validate_password]

    def __init__(self, **options: Any) -> None:
        help_text = gettext_lazy("At least 8 characters.")
        super().__init__(strip=False, max_length=200, help_text=help_text, **options)
