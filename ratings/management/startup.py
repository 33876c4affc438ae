"""Bringing the database up to date, which every command does first."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from ratings.backups import schema
from ratings.backups.integrity import telling_damage
from ratings.errors import Refused

MAX_WAIT = 3600  # seconds, for another process to migrate
LOCK_NUMBER = int.from_bytes(b"ladder")  # PostgreSQL names its locks by number.


def prepare() -> None:
    with _one_at_a_time(), telling_damage():
        applied = _applied()
        if unknown := _ours(applied).difference(schema.migrations()):
            raise Refused(
                f"A newer release of Club Ladder has used this database (migration {max(unknown)})."
                " Install that release or a later one."
            )
        shipped = {
            (app.label, name)
            for app in apps.get_app_configs()
            for name in schema.migrations(app.label)
        }
        if shipped - applied:
            call_command("migrate", verbosity=0, skip_checks=True)


def keep_a_copy(app_config: AppConfig, plan: list[Any], **details: Any) -> None:
    """Runs before every `migrate`, whether `prepare` calls it or someone types it."""
    if app_config.label == schema.APP and plan and (ours := _ours(_applied())):
        from ratings.backups import files

        copy = files.keep_copy("before-upgrade", max(ours))
        print(f"Upgrading the database. The club as it was is in {copy}", file=sys.stderr)


def _applied() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def _ours(applied: set[tuple[str, str]]) -> set[str]:
    return {name for app, name in applied if app == schema.APP}


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Both kinds of lock end with their process, so a crash leaves none behind."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_NUMBER])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_NUMBER])
        return
    # An empty database serves as a file lock on every platform. It covers connecting too:
    # two processes that turn a new database to WAL together fail without waiting.
    path = settings.DATA_FOLDER / "startup.lock"
    try:
        lock = sqlite3.connect(path, timeout=MAX_WAIT)
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        raise Refused(f"Cannot lock {path}: {error}.") from None
    with closing(lock):
        yield
