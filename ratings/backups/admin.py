"""Downloading the whole club."""

from datetime import date
from tempfile import TemporaryFile

from django.conf import settings
from django.http import FileResponse, HttpResponseBase
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from ratings.backups import audit, daily, files
from ratings.errors import Refused
from ratings.ledger import writing
from ratings.web.admin.base import Request, screen, show


def backup(request: Request) -> HttpResponseBase:
    if request.method == "POST":
        return _download(request)
    automatic = _daily(request.club.today) if daily.is_on() else None
    return show(request, "backups/admin/backup.html", _("Backup"), daily=automatic)


def _daily(today: date) -> dict[str, object]:
    latest = daily.latest_day()
    # Yesterday's will do, since today's may be up to an hour away.
    is_running = latest is not None and (today - latest).days <= 1
    return {
        "kept": daily.KEPT,
        "folder": files.folder(),
        "latest": latest,
        "is_running": is_running,
    }


def _download(request: Request) -> FileResponse:
    try:
        file = TemporaryFile(dir=settings.DATA_FOLDER)  # noqa: SIM115 (The response closes it.)
        files.write(file)
        file.seek(0)
    except OSError as error:
        raise Refused(
            _("The backup could not be made: %(cause)s.") % {"cause": error.strerror}
        ) from None
    with writing.lock() as club:
        club.backed_up_at = timezone.now()
        club.save(update_fields=["backed_up_at"])
        audit.DOWNLOADED.log(request.user)
    name = f"{slugify(club.name, allow_unicode=True) or 'club'}-{club.today}{files.SUFFIX}"
    return FileResponse(file, as_attachment=True, filename=name)


urlpatterns = [screen("club/backup/", backup, "backup")]
