"""Failures that are the machine's, told apart from faults in the code."""

import errno
import sqlite3
from enum import Enum

from django.db import InterfaceError, OperationalError

from ratings.web.alerts import Alert


class Outage(Enum):  # no-translate: the values go to the server's log
    FULL = "The disk is full"
    BUSY = "Another writer kept the database too long"
    AWAY = "The database cannot be used"
    DAMAGED = "The database is damaged"


# The codes of the system, SQLite and PostgreSQL.
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CODES = {
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: Outage.FULL,
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_ERROR: None,  # bad SQL
    "53100": Outage.FULL,
    "55P03": Outage.BUSY,
}


def is_corruption(error: BaseException | None) -> bool:
    """Whether SQLite raised this because of a damaged file."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def outage_behind(error: BaseException | None) -> Outage | None:
    # Damaged rows can raise any error at all.
    if error and (is_corruption(error.__cause__) or Alert.DAMAGED.is_set):
        return Outage.DAMAGED
    if isinstance(error, OSError) and error.errno in _NO_SPACE:
        return Outage.FULL
    if isinstance(error, OperationalError | InterfaceError):
        cause = error.__cause__
        code = getattr(cause, "sqlite_errorcode", None) or getattr(cause, "sqlstate", None)
        return _CODES.get(code, Outage.AWAY)
    return None
