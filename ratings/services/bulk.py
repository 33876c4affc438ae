"""Writing many rows, several times faster than `bulk_create`, which builds a model for each."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection, models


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
    tail = tuple(same.values())
    whole_rows = ((*row, *tail) for row in rows)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in whole_rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * (len(fields) + len(same)))
            # In parts, because Django keeps every row of an `executemany` until it ends.
            while some := list(islice(whole_rows, 250)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", some)


def delete(rows: models.QuerySet) -> int:
    """In one statement, where `delete` loads every row. Nothing may point at them any more."""
    return rows._raw_delete(rows.db)


def in_batches(ids: Iterable[int], size: int = 500) -> list[list[int]]:
    """For more ids than one statement can name."""
    every = list(ids)
    return [every[start : start + size] for start in range(0, len(every), size)]
