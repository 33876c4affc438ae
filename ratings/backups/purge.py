"""Taking the last traces of erased members out of the SQLite file and its write-ahead log."""

from zlib import crc32

from django.db import connection

from ratings.backups import integrity
from ratings.errors import Refused
from ratings.models import Member


def purge_erased() -> None:
    """Rebuilds the file after an erasure, since SQLite leaves copies of rows that it has moved."""
    if connection.vendor != "sqlite":
        return
    erased = Member.objects.filter(is_erased=True).order_by("pk").values_list("pk", flat=True)
    # The file's header remembers, in 31 bits, whom the last purge was for. It starts at 0.
    checksum = crc32(",".join(map(str, erased)).encode()) >> 1
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA user_version").fetchone() == (checksum,):
            return
        integrity.check()  # Rebuilding a damaged file could drop rows and hide the damage.
        cursor.execute("VACUUM")
        is_blocked, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_blocked:
            raise Refused("Another program keeps reading the database.")  # no-translate
        cursor.execute(f"PRAGMA user_version = {checksum}")
