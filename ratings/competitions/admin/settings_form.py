"""An event's form, with the fields that each system adds to it."""

import json
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from django import forms
from django.core.serializers.json import DjangoJSONEncoder

from ratings.models import Event, systems


def fields_of(system: systems.System) -> dict[str, forms.Field]:
    own = system.settings_form.base_fields
    return {f"{system.code}-{name}": deepcopy(field) for name, field in own.items()}


def event_form(offered: Iterable[systems.System]) -> type["EventForm"]:
    fields = {name: field for each in offered for name, field in fields_of(each).items()}
    for field in fields.values():
        field.required = False  # The chosen system's own form says what it needs.
    return type("EventForm", (EventForm,), fields)


class EventForm(forms.ModelForm):
    instance: Event

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, value in self.instance.settings.items():
            self.initial[f"{self.instance.system}-{name}"] = value

    def clean(self) -> dict[str, Any]:
        for name in [name for name in self.errors if "-" in name]:
            del self.errors[name]
        if code := self.cleaned_data.get("system"):
            own = systems.get(code).settings_form(self.data, prefix=code)
            for name, errors in own.errors.items():
                self.add_error(own.add_prefix(name) if name in own.fields else None, errors)
            as_stored = json.loads(json.dumps(own.cleaned_data, cls=DjangoJSONEncoder))
            self.instance.settings = as_stored
        return self.cleaned_data
