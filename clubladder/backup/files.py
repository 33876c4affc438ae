"""Backups on disk: whole or not there at all, and readable by their owner only."""

import os
from pathlib import Path
from tempfile import mkstemp

from django.conf import settings
from django.utils import timezone

from clubladder.backup import making
from ratings.errors import Refused

# Not .zip, which Safari unpacks as it downloads.
SUFFIX = ".clubladder"
UNFINISHED = ".unfinished"


def folder() -> Path:
    """Where the backups are that nobody asked for by name."""
    return settings.DATA_FOLDER / "backups"


def save(path: Path, migration: str | None = None) -> None:
    try:
        if path.parent == folder():
            folder().mkdir(mode=0o700, exist_ok=True)
        handle, name = mkstemp(prefix=".", suffix=UNFINISHED, dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                making.write(file, migration)
                file.flush()
                os.fsync(handle)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Cannot write the backup {path}: {error.strerror}.") from None


def keep_copy(occasion: str, migration: str | None = None) -> Path:
    path = folder() / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{SUFFIX}"
    save(path, migration)
    return path
