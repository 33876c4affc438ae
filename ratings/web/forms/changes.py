"""A form that saves only what its sender changed."""

from typing import Any
from urllib.parse import parse_qs, urlencode

from django import forms
from django.utils.safestring import SafeString

SHOWN = "shown"


class ChangesOnly(forms.BaseForm):
    """For a form whose initial values are what is stored. Its page must print `as_shown`.

    A field that the sender left alone takes the value that is stored now, so `changed_data` is
    what they changed. A field that they and someone else both changed is an error, once.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = {field.name: _as_sent(field, field.initial) for field in self}
        self.overtaken: list[str] = []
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
                self.overtaken.append(field.name)
        self.data = data

    def as_shown(self) -> SafeString:
        return forms.HiddenInput().render(SHOWN, urlencode(self.stored, doseq=True))

    def full_clean(self) -> None:
        super().full_clean()
        for name in self.overtaken:
            self.add_error(
                name,
                f"This was changed to “{self._in_words(name)}” after you opened the page, so "
                "nothing is saved yet. Save again to replace it with yours.",
            )

    def _in_words(self, name: str) -> str:
        labels = {str(value): label for value, label in getattr(self.fields[name], "choices", ())}
        return ", ".join(str(labels.get(each, each)) for each in self.stored[name]) or "nothing"


def _as_sent(field: forms.BoundField, value: Any) -> list[str]:
    """A value as a browser would send it back, with [""] for none."""
    if field.widget_type == "checkbox":
        return ["on" if value else ""]
    drawn = field.field.widget.format_value(field.field.prepare_value(value))
    return sorted(drawn if isinstance(drawn, list) else [drawn or ""]) or [""]
