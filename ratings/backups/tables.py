"""What a backup holds: every table of the club, save those that are named here."""

from typing import Any

from django.apps.registry import Apps
from django.db.models import Model

from ratings.backups import schema

Table = type[Model]

REPLAYED = {"ratingsnapshot", "standing", "positionmove"}
PASSING = {"attempt", "mail", "dailynote", "upload", "sending"}


def every(models: Apps) -> list[Table]:
    """Each after those that it refers to: in any other order, SQLite scans a table for each row."""
    seen: set[Table] = set()
    ordered: list[Table] = []

    def add(table: Table) -> None:
        if table not in seen:
            seen.add(table)
            for column in references(table):
                add(column.related_model)
            ordered.append(table)

    for table in models.get_app_config(schema.APP).get_models(include_auto_created=True):
        add(table)
    return ordered


def kept(models: Apps) -> dict[str, Table]:
    by_name = {str(table._meta.model_name): table for table in every(models)}
    return {name: table for name, table in by_name.items() if name not in REPLAYED | PASSING}


def columns(table: Table) -> dict[str, Any]:
    return {field.attname: field for field in table._meta.fields}


def references(table: Table) -> list[Any]:
    return [field for field in table._meta.fields if field.is_relation]
