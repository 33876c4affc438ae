"""Trouble that nobody would notice otherwise, for the admin's first page and /healthz.

An alert is a file in the data folder, because the database may be what is broken.
"""

import os
from contextlib import suppress
from enum import Enum
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext, gettext_noop


class Alert(Enum):
    DAMAGED = gettext_noop("The database is damaged")
    BACKUP_FAILED = gettext_noop("The automatic backup failed")

    @property
    def label(self) -> str:
        """For pages. The value is for the server's log and monitors, and stays in English."""
        return gettext(self.value)

    @property
    def _file(self) -> Path:
        return settings.DATA_FOLDER / f"alert-{self.name.lower()}"

    def set(self, details: str) -> None:
        with suppress(OSError):  # A full disk leaves the file empty, which still counts.
            self._file.write_text(details, encoding="utf-8")

    def clear(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    @property
    def is_set(self) -> bool:
        return self._file.exists()

    @property
    def details(self) -> str:
        """Only for admins, since it can name paths on the server."""
        with suppress(OSError):
            return self._file.read_text(encoding="utf-8", errors="replace")
        return ""


def current() -> Alert | None:
    """The gravest alert that is set."""
    # A failing disk is often made read-only, and then takes neither a backup nor an alert.
    unwritable = None if os.access(settings.DATA_FOLDER, os.W_OK) else Alert.BACKUP_FAILED
    return next((alert for alert in Alert if alert.is_set), unwritable)
