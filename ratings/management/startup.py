"""Bringing the database up to date, which every command does first."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from ratings.backups import schema
from ratings.backups.integrity import telling_damage
from ratings.errors import Refused

LOCK_NUMBER = int.from_bytes(b"ladder")  # PostgreSQL names its locks by number.


def prepare() -> None:
    with _migration_lock(), telling_damage():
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
def _migration_lock() -> Iterator[None]:
    """Both kinds of lock end with their process, so a crash leaves none behind."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_NUMBER])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_NUMBER])
        return
    # It covers connecting too: two processes that turn a new database to WAL together would fail.
    with folder_lock():
        yield


@contextmanager
def folder_lock() -> Iterator[None]:
    """Lets one starting process at a time work on the data folder."""
    path = settings.DATA_FOLDER / "startup.lock"
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, mode=0o600))
        except OSError as error:
            raise Refused(f"Cannot lock {path}: {error.strerror}.") from None
        yield
