"""A column's values as JSON and back, the same from either database."""

import json
from base64 import b64encode
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connections, models

MAX_NUMBER = 2**63 - 1


def _as_text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)


# Sorted, because PostgreSQL does not keep the order of a JSON field's keys.
encode = json.JSONEncoder(default=_as_text, separators=(",", ":"), sort_keys=True).encode


def decode(field: Any, cells: Sequence[Any]) -> Sequence[Any]:
    """The cells as the database takes them. Raises ValueError if one does not suit the field."""
    if not field.null and None in cells:
        raise ValueError
    while field.is_relation:
        field = field.target_field
    database = connections["default"]
    if isinstance(field, models.JSONField):
        return [field.get_db_prep_save(cell, database) for cell in cells]
    if not set(map(type, cells)) <= {type(None), *_json_types(field)}:
        raise ValueError
    distinct = set(cells) - {None}
    if isinstance(field, models.IntegerField | models.FloatField):
        if not all(abs(each) <= MAX_NUMBER for each in distinct):  # NaN fails too.
            raise ValueError
        return cells
    if isinstance(field, models.BooleanField | models.CharField | models.TextField):
        return cells
    try:
        ready = {each: field.get_db_prep_save(_parse(field, each), database) for each in distinct}
    except (ValidationError, OverflowError) as error:
        raise ValueError from error
    return list(map(ready.get, cells))


def _json_types(field: Any) -> tuple[type, ...]:
    match field:
        case models.BooleanField():
            return (bool,)
        case models.IntegerField():
            return (int,)
        case models.FloatField():
            return int, float
    return (str,)


def _parse(field: Any, text: str) -> Any:
    if not isinstance(field, models.DateTimeField):
        return field.to_python(text)
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError
    return moment
