"""Writing many rows, several times faster than `bulk_create`, which builds a model for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection, models

ROWS_AT_ONCE = 40  # An older SQLite takes 999 values in a statement.


def insert(
    model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]], **same: Any
) -> None:
    """Adds the rows. Every row has the values in `same` too, in the form that the driver takes."""
    quote = connection.ops.quote_name
    column = {
        name: field.column for field in model._meta.fields for name in (field.name, field.attname)
    }
    columns = ", ".join(quote(column[name] or "") for name in (*fields, *same))
    target = f"{quote(model._meta.db_table)} ({columns})"
    write = _copy if connection.vendor == "postgresql" else _insert_many_at_once
    with connection.cursor() as cursor, connection.wrap_database_errors:
        write(cursor, target, iter(rows), tuple(same.values()))


def _copy(cursor: Any, target: str, rows: Iterator[Sequence[Any]], same: tuple[Any, ...]) -> None:
    with cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row((*row, *same))


def _insert_many_at_once(
    cursor: Any, target: str, rows: Iterator[Sequence[Any]], same: tuple[Any, ...]
) -> None:
    # Straight to the driver: Django's cursor would rewrite each long statement anew.
    while some := list(islice(rows, ROWS_AT_ONCE)):
        values = ", ".join([f"({'?, ' * (len(some[0]) - 1)}?)"] * len(some))
        statement = (  # no-translate
            f"INSERT INTO {target} SELECT *{', ?' * len(same)} FROM (VALUES {values})"
        )
        cursor.connection.execute(statement, [*same, *chain.from_iterable(some)])


def delete(rows: models.QuerySet) -> int:
    """In one statement, where `delete` loads every row. Nothing may point at them any more."""
    return rows._raw_delete(rows.db)


def in_batches(ids: Iterable[int], size: int = 500) -> list[list[int]]:
    """For more ids than one statement can name."""
    every = list(ids)
    return [every[start : start + size] for start in range(0, len(every), size)]
