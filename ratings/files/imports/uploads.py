"""A file on its way through the admin's preview."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.files.formats.text import check_size
from ratings.files.imports.options import storable
from ratings.ledger import writing
from ratings.models import Upload

MAX_AGE = timedelta(days=1)


def keep(data: bytes, filename: str, subject: str) -> Upload:
    check_size(len(data))
    with writing.lock():
        return Upload.objects.create(data=data, filename=storable(filename), subject=subject)


def fetch(upload_id: int) -> Upload:
    if upload := Upload.objects.filter(pk=upload_id).first():
        return upload
    raise Refused(
        _("That file has been imported, or has waited too long. Send it again if need be.")
    )


def change_subject(upload_id: int, subject: str) -> None:
    with writing.lock():
        Upload.objects.filter(pk=upload_id).update(subject=subject)


def drop(upload_id: int) -> None:
    with writing.lock():
        Upload.objects.filter(pk=upload_id).delete()


def drop_stale() -> None:
    stale = Upload.objects.filter(at__lt=timezone.now() - MAX_AGE)
    if stale.exists():
        with writing.lock():
            stale.delete()
