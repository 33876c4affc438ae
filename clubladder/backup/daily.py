"""The backups that a server on SQLite keeps by itself."""

import time
from pathlib import Path

from django.db import connection

from clubladder.backup import files
from ratings.models import Club, Member

KEPT = 7
DAY = 24 * 3600


def is_on() -> bool:
    return connection.vendor == "sqlite"


def kept() -> list[Path]:
    """Oldest first."""
    return sorted(files.folder().glob(f"daily-????-??-??{files.SUFFIX}"))


def keep() -> None:
    # After a database is lost, backups of the empty one must not push out the good ones.
    if not is_on() or not Member.objects.exists():
        return
    todays = files.folder() / f"daily-{Club.current().today}{files.SUFFIX}"
    if todays.exists():
        return
    files.save(todays)
    for old in [each for each in kept() if each != todays][: 1 - KEPT]:
        old.unlink(missing_ok=True)
    for abandoned in files.folder().glob(f".*{files.UNFINISHED}"):
        if abandoned.stat().st_mtime < time.time() - DAY:
            abandoned.unlink(missing_ok=True)
