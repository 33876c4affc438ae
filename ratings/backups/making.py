"""Writing a backup: a zip of a manifest, and for each table a file with a row on each line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.utils import timezone

from ratings.backups import cells, schema, tables

FORMAT, FORMAT_VERSION = "clubladder-backup", 1
MANIFEST = "manifest.json"
ROWS_AT_A_TIME = 5000


def write(file: IO[bytes], migration: str | None = None) -> None:
    """Name the `migration` that the database is at, if that is not the latest."""
    migration = migration or schema.latest()
    kept = tables.kept(schema.models_at(migration))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive, _one_moment():
        manifest = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "migration": migration,
            "made_at": timezone.now().isoformat(),
            "tables": {name: _write_table(archive, name, table) for name, table in kept.items()},
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def _write_table(archive: ZipFile, name: str, table: tables.Table) -> dict[str, Any]:
    columns, count = list(tables.columns(table)), 0
    rows = table._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_A_TIME)
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
        while some := list(islice(rows, ROWS_AT_A_TIME)):
            lines.write("".join(f"{cells.encode(row)}\n" for row in some).encode())
            count += len(some)
    return {"columns": columns, "rows": count}


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read inside sees the same club, and no writer waits for it."""
    if connection.in_atomic_block:  # The caller holds the writers' lock.
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # Django's own would take the write lock.
            try:
                yield
            finally:
                connection.connection.rollback()
