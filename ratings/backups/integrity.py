"""Finding damage in the SQLite file, which an ordinary read can pass over without a word."""

import logging
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.web.alerts import Alert
from ratings.web.outages import is_corruption

log = logging.getLogger(__name__)

TEXT_COLUMNS = """
    SELECT tables.name, columns.name
    FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND (columns.type LIKE 'text' OR columns.type LIKE 'varchar%')
"""  # no-translate


class DatabaseDamaged(Refused):
    pass


def check() -> None:
    """Reads the whole file, and sets or clears the alert. No writer waits for it."""
    if connection.vendor == "sqlite" and not _is_sound():
        raise report_damage()
    Alert.DAMAGED.clear()


def notice_damage(**details: object) -> None:
    """For Django's signal that a page has failed: no need to wait for the next check."""
    error = sys.exception()
    if error and is_corruption(error.__cause__) and not Alert.DAMAGED.is_set:
        log.error("%s", report_damage())


def report_damage(more: str = "") -> DatabaseDamaged:
    steps = _(
        "Stop the server, move %(database)s away with its -wal and -shm files, and run"
        " `clubladder restore FILE`. The backups are in %(folder)s."
    ) % {"database": connection.settings_dict["NAME"], "folder": settings.DATA_FOLDER / "backups"}
    advice = f"{steps} {more}".rstrip()
    Alert.DAMAGED.set(advice)
    return DatabaseDamaged(_("The database is damaged. %(advice)s") % {"advice": advice})


@contextmanager
def telling_damage() -> Iterator[None]:
    """Damaged rows can raise any error at all, so each unexpected one leads to a check."""
    try:
        yield
    except (Refused, OSError):
        raise
    except Exception:
        check()
        raise


def _is_sound() -> bool:
    # A new connection, since one in use would answer from the pages that it has cached.
    path = connection.settings_dict["NAME"]
    with connection.wrap_database_errors, closing(sqlite3.connect(path)) as database:
        database.text_factory = lambda raw: raw.decode(errors="replace")
        try:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchone()
            return verdict == ("ok",) and not _has_zeroed_text(database)
        except UnicodeDecodeError:  # SQLite's own message quotes a damaged schema.
            return False
        except sqlite3.DatabaseError as error:
            if is_corruption(error):
                return False
            raise


def _has_zeroed_text(database: sqlite3.Connection) -> bool:
    """SQLite checks the file's structure, so it misses a lost sector inside one long value."""
    quote = connection.ops.quote_name
    tests: dict[str, list[str]] = {}
    for table, column in database.execute(TEXT_COLUMNS).fetchall():
        tests.setdefault(table, []).append(f"instr(CAST({quote(column)} AS BLOB), zeroblob(8))")
    return any(
        database.execute(f"SELECT 1 FROM {quote(table)} WHERE {' OR '.join(each)}").fetchone()
        for table, each in tests.items()
    )
