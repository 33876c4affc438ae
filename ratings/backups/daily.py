"""The backups that a server on SQLite keeps by itself."""

import time
from datetime import date
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from ratings.backups import files
from ratings.models import Club, Member
from ratings.web.alerts import Alert

KEPT = 7
DAY = 24 * 3600

# The database's version when this process last saved each file.
_saved: dict[Path, object] = {}


def is_on() -> bool:
    return connection.vendor == "sqlite"


def kept() -> list[Path]:
    """Oldest first."""
    return sorted(files.folder().glob(f"daily-????-??-??{files.SUFFIX}"))


def latest_day() -> date | None:
    """What shows that they are being made, since another process may be the one that makes them."""
    names = (file.name.removeprefix("daily-").removesuffix(files.SUFFIX) for file in kept())
    return max(map(date.fromisoformat, names), default=None)


def keep() -> None:
    """Checks the database, and brings today's backup up to date."""
    try:
        files.check_database()
        # After a database is lost, backups of the empty one must not push out the good ones.
        if is_on() and Member.objects.exists():
            _refresh()
    except Exception as error:
        Alert.BACKUP_FAILED.set(str(error))
        raise
    Alert.BACKUP_FAILED.clear()


def _refresh() -> None:
    todays = files.folder() / f"daily-{Club.current().today}{files.SUFFIX}"
    version = _version()
    if todays.exists():
        if _saved.get(todays) == version:
            return
        _set_aside_if_of_another_database(todays)
    files.store(todays)
    _saved[todays] = version
    for old in [each for each in kept() if each != todays][: 1 - KEPT]:
        old.unlink(missing_ok=True)
    for abandoned in files.folder().glob(f".*{files.UNFINISHED}"):
        if abandoned.stat().st_mtime < time.time() - DAY:
            abandoned.unlink(missing_ok=True)


def _version() -> object:
    """Differs after any write. SQLite counts others' writes, and its own, for each connection."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return connection.connection, cursor.fetchone(), connection.connection.total_changes


def _set_aside_if_of_another_database(todays: Path) -> None:
    """A club that is set up anew after a loss must not overwrite the last backup of the old."""
    created = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    if todays.stat().st_mtime < created.timestamp():
        name = f"before-new-database-{created:%Y-%m-%d-%H%M%S}{files.SUFFIX}"
        todays.replace(todays.with_name(name))
