"""Backups on disk: checked and whole or not there at all, and readable by their owner only."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.backups import integrity, making
from ratings.backups.reading import Backup, Damaged
from ratings.errors import Refused

# Not .zip, which Safari unpacks as it downloads.
SUFFIX = ".clubladder"
UNFINISHED = ".unfinished"


def folder() -> Path:
    """Where the automatic backups are."""
    return settings.DATA_FOLDER / "backups"


def write(file: IO[bytes]) -> None:
    """A checked backup, in a file that is open for reading too."""
    check_database()
    _write_and_read_back(file, None)


def keep_copy(occasion: str, migration: str | None = None) -> Path:
    path = folder() / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{SUFFIX}"
    check_database(migration)
    store(path, migration)
    return path


def check_database(migration: str | None = None) -> None:
    """Refuses a damaged database, after saving apart whatever can still be read from it."""
    try:
        integrity.check()
    except integrity.DatabaseDamaged as damage:
        salvaged = folder() / f"salvaged-{timezone.now():%Y-%m-%d}{SUFFIX}"
        try:
            store(salvaged, migration)
        except Exception:  # Damaged rows can raise any error at all.
            raise damage from None
        more = _("%(file)s there holds what could still be read, and may lack rows.")
        raise integrity.report_damage(more % {"file": salvaged.name}) from None


def store(path: Path, migration: str | None = None) -> None:
    """Call `check_database` first: a backup of a damaged one can look whole."""
    try:
        if path.parent == folder():
            folder().mkdir(mode=0o700, exist_ok=True)
        handle, name = mkstemp(prefix=".", suffix=UNFINISHED, dir=path.parent)
        try:
            with os.fdopen(handle, "w+b") as file:
                _write_and_read_back(file, migration)
                _flush_to_disk(handle)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> Refused:
    message = _("Cannot write the backup %(path)s: %(cause)s.")
    return Refused(message % {"path": path, "cause": error.strerror})


def _write_and_read_back(file: IO[bytes], migration: str | None) -> None:
    making.write(file, migration)
    file.flush()
    try:
        Backup(file).check()
    except Damaged as damage:
        message = _("No backup was made, as it would not restore: %(cause)s.")
        raise Refused(message % {"cause": damage.cause}) from None


def _flush_to_disk(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Not every filesystem can do more.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
