"""Replacing the club with a backup, all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils.translation import gettext as _

from ratings.backups import audit, files, loading, schema, tables, upgrading
from ratings.backups.reading import Backup, Damaged
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.models import Club, Ladder, Link, Member
from ratings.models.club import new_token


@contextmanager
def checked(file: IO[bytes]) -> Iterator[Backup]:
    """The backup in a file, ready to restore. This touches nothing, and takes no lock."""
    backup = Backup(file)
    backup.check()
    if backup.migration == schema.latest():
        yield backup
    else:
        with upgrading.upgraded(backup) as upgraded:
            yield upgraded


def restore(backup: Backup, progress: ledger.Progress = iter) -> Path | None:
    """Returns the copy of the club that it replaced, if there was one."""
    files.check_database()
    with writing.lock() as club:
        # Under the lock, so that no result falls between the copy and the restore.
        copy = files.keep_copy("before-restore") if has_club() else None
        try:
            _replace(club, backup, progress)
        except Refused:
            if copy:
                copy.unlink()
            raise
        return copy


def has_club() -> bool:
    return Member.objects.exists() or Ladder.objects.exists()


def _replace(club: Club, backup: Backup, progress: ledger.Progress) -> None:
    working = set(Link.objects.live().values_list("nonce", flat=True))
    Session.objects.all().delete()
    loading.load(backup)
    # A link that does not work here today may have been spent or revoked since the backup.
    for link in Link.objects.all():
        if link.nonce not in working:
            link.delete()
    _replace_revisions(backup)
    club.refresh_from_db()
    _replay(club, progress)
    audit.RESTORED.log(HOST, day=backup.made_at.date(), time=f"{backup.made_at:%H:%M}")


def _replace_revisions(backup: Backup) -> None:
    for table in backup.tables.values():
        if names := [name for name in tables.columns(table) if name.endswith("revision")]:
            for pk in list(table._base_manager.values_list("pk", flat=True)):
                table._base_manager.filter(pk=pk).update(**{name: new_token() for name in names})


def _replay(club: Club, progress: ledger.Progress) -> None:
    cause = _("its time zone cannot be used")
    try:
        club.today  # noqa: B018 (It reads the time zone.)
        for ladder in Ladder.objects.all():
            cause = _("the rules or the results of the ladder %(slug)s cannot be used")
            cause %= {"slug": repr(ladder.slug)}
            ledger.rerate(ladder, progress=progress)
    except OperationalError:
        raise
    except Exception as error:  # Values of the right types can be nonsense in any number of ways.
        raise Damaged(cause) from error
