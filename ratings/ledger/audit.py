"""The log. An entry stores a code and its values, and is put into words for whoever reads it.

Each feature declares its actions in a module called `audit`.
"""

from collections.abc import Callable, Mapping
from datetime import date
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from ratings.apps import FEATURES
from ratings.ledger.actors import Actor, member_of
from ratings.ledger.describe import full_day
from ratings.models import AuditEntry, Club, Ladder

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Value = str | float | date | None

_actions: dict[str, "Action"] = {}


class Action:
    """Its sentence has a %(placeholder)s for each value, or is a function of the values."""

    def __init__(self, code: str, sentence: "StrOrPromise | Callable[..., str]") -> None:
        if _actions.setdefault(code, self) is not self:
            raise TypeError(f"Two actions have the code {code!r}.")
        self.code, self.sentence = code, sentence  # The code is stored, so it never changes.

    def log(
        self, by: Actor, *, ladder: Ladder | None = None, member: int | None = None, **values: Value
    ) -> None:
        stored = {
            name: {"date": value.isoformat()} if isinstance(value, date) else value
            for name, value in values.items()
        }
        AuditEntry.objects.create(
            code=self.code, values=stored, by=member_of(by), ladder=ladder, member_id=member
        )


def in_words(entry: AuditEntry) -> str:
    if not entry.code:
        return entry.text
    if entry.code not in _actions:
        _discover()
    sentence = _actions[entry.code].sentence
    values = {
        name: date.fromisoformat(value["date"]) if isinstance(value, dict) else value
        for name, value in entry.values.items()
    }
    if callable(sentence):
        return sentence(**values)
    return sentence % {
        name: full_day(value) if isinstance(value, date) else value
        for name, value in values.items()
    }


def _discover() -> None:
    for feature in FEATURES:
        if find_spec(name := f"ratings.{feature}.audit"):
            import_module(name)


def _setting_changed(model: str, field: str, before: Any, after: Any) -> str:
    setting: Any = (Ladder if model == "ladder" else Club)._meta.get_field(field)
    labels = {None: _("nothing"), **dict(setting.flatchoices)}
    if isinstance(after, bool):
        labels = {True: _("yes"), False: _("no")}
    return _("Changed “%(setting)s” from %(before)s to %(after)s.") % {
        "setting": setting.verbose_name,
        "before": labels.get(before, before),
        "after": labels.get(after, after),
    }


SETTING_CHANGED = Action("setting_changed", _setting_changed)


def change_settings(row: Club | Ladder, changes: Mapping[str, Any], by: Actor) -> None:
    """Saves new settings, with an entry for each old value."""
    ladder = row if isinstance(row, Ladder) else None
    for field, value in changes.items():
        what = {"model": row._meta.model_name, "field": field, "before": getattr(row, field)}
        SETTING_CHANGED.log(by, ladder=ladder, member=None, after=value, **what)
        setattr(row, field, value)
    row.save()
