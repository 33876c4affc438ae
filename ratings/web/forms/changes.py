"""A form that saves only what its sender changed."""

from typing import Any
from urllib.parse import parse_qs, urlencode

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

SHOWN = "shown"


class ChangesOnly(forms.BaseForm):
    """For a form whose initial values are what is stored. Its page must print `as_shown`.

    A field that the sender left alone takes the value that is stored now, so `changed_data` is
    what they changed. A field that they and someone else both changed is an error, once.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = {field.name: _as_sent(field, field.initial) for field in self}
        self.conflicts: list[str] = []
        if SHOWN not in self.data:
            return
        shown = parse_qs(self.data[SHOWN], keep_blank_values=True)
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for field in self:
            typed, stored = _as_sent(field, field.data), self.stored[field.name]
            seen = shown.get(field.name, typed)  # A field may be newer than the page.
            if typed == seen:
                data.setlist(field.name, list(filter(None, stored)))
            elif stored not in (seen, typed):
                self.conflicts.append(field.name)
        self.data = data

    def as_shown(self) -> SafeString:
        return forms.HiddenInput().render(SHOWN, urlencode(self.stored, doseq=True))

    def full_clean(self) -> None:
        super().full_clean()
        for name in self.conflicts:
            self.add_error(name, self._conflict_message(name))

    def _conflict_message(self, name: str) -> str:
        labels = {str(value): label for value, label in getattr(self.fields[name], "choices", ())}
        if stored := ", ".join(str(labels.get(each, each)) for each in self.stored[name]):
            return _(
                "This was changed to “%(value)s” after you opened the page, so "
                "nothing is saved yet. Save again to replace it with yours."
            ) % {"value": stored}
        return _(
            "This was changed to “nothing” after you opened the page, so "
            "nothing is saved yet. Save again to replace it with yours."
        )


def _as_sent(field: forms.BoundField, value: Any) -> list[str]:
    """A value as a browser would send it back, with [""] for none."""
    if field.widget_type == "checkbox":
        return ["on" if value else ""]
    drawn = field.field.widget.format_value(field.field.prepare_value(value))
    return sorted(drawn if isinstance(drawn, list) else [drawn or ""]) or [""]
