"""Putting a backup's rows in the place of a database's, inside the caller's transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DataError, IntegrityError, connection
from django.db.models import AutoField
from django.utils.translation import gettext as _

from ratings.backups import tables
from ratings.backups.reading import Backup, Damaged
from ratings.ledger import bulk
from ratings.models import Club


def load(backup: Backup) -> None:
    club = backup.tables["club"]
    with connection.cursor() as cursor:
        # Not TRUNCATE, which would show empty tables to a backup that is being made meanwhile.
        for table in reversed(tables.every(backup.models)):
            if table is not club:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(table._meta.db_table)}")
    club(pk=Club.ID).save()
    for name, table in backup.tables.items():
        with _storing(name):
            for block in backup.blocks(name):
                write = _overwrite if table is club else bulk.insert
                write(table, list(block), zip(*block.values(), strict=True))
        if connection.vendor == "postgresql" and isinstance(table._meta.pk, AutoField):
            _advance_sequence(table)


def _overwrite(table: tables.Table, fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """For the club's row, which must stay where it is: other writers are queuing on it."""
    quote, known = connection.ops.quote_name, tables.columns(table)
    changes = ", ".join(f"{quote(known[name].column)} = %s" for name in fields)
    with connection.cursor() as cursor:
        for row in rows:
            cursor.execute(f"UPDATE {quote(table._meta.db_table)} SET {changes}", row)


@contextmanager
def _storing(name: str) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError, UnicodeError) as error:
        cause = str(error).splitlines()[0]
        message = _("the database refuses a row of %(file)s (%(cause)s)")
        raise Damaged(message % {"file": f"{name}.jsonl", "cause": cause}) from None


def _advance_sequence(table: tables.Table) -> None:
    """Past the restored ids, and never back: a rollback would not undo that."""
    name, key = table._meta.db_table, str(table._meta.pk.column)
    quote = connection.ops.quote_name
    highest = f"(SELECT max({quote(key)}) FROM {quote(name)})"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT setval(ids, GREATEST(nextval(ids), {highest}))"
            " FROM pg_get_serial_sequence(%s, %s) AS ids",
            [name, key],
        )
