from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ratings.scores.sports import SPORTS


class SportField(forms.ChoiceField):
    default_error_messages = {"required": _("Choose a sport, or “Anything else”.")}

    def __init__(self, **options: Any) -> None:
        choices = [("", _("Choose…")), *((code, sport.label) for code, sport in SPORTS.items())]
        super().__init__(label=_("Sport"), choices=choices, **options)
