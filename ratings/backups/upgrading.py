"""Bringing an older release's backup forward, through the migrations that a database would take."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from ratings.backups import loading, making, schema
from ratings.backups.reading import Backup


@contextmanager
def upgraded(old: Backup) -> Iterator[Backup]:
    with (
        TemporaryDirectory(prefix="upgrade-", dir=settings.DATA_FOLDER) as folder,
        Path(folder, "backup").open("w+b") as file,
    ):
        with scratch_database(Path(folder, "scratch.sqlite3")):
            MigrationExecutor(connection).migrate([(schema.APP, old.migration)])
            with transaction.atomic():
                loading.load(old)
            MigrationExecutor(connection).migrate([(schema.APP, schema.latest())])
            making.write(file)
        new = Backup(file)
        new.made_at = old.made_at
        yield new


@contextmanager
def scratch_database(path: Path) -> Iterator[None]:
    """Stands in for this thread's database, so that no migration can reach the real one."""
    real = connections["default"]
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    connections["default"] = ConnectionHandler({"default": config})["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = real
