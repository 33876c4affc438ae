"""Having the static files and the templates ready before the first request."""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.template import engines
from django.urls import reverse

from ratings.errors import Refused


def collect() -> None:
    """Once for each release, into a folder that appears whole, whoever else is starting."""
    shelf, edition = settings.DATA_FOLDER / "static", _edition()
    if not (shelf / edition).exists():
        try:
            _collect_into(shelf / edition)
        except OSError as error:
            raise Refused(f"CLUBLADDER_DATA: cannot write {shelf}: {error.strerror}.") from None
        for old in shelf.iterdir():
            if not old.name.startswith(edition):
                shutil.rmtree(old, ignore_errors=True)
    settings.STATIC_ROOT = shelf / edition


def _edition() -> str:
    digest = sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()[:12]


def _collect_into(folder: Path) -> None:
    folder.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=folder.name, dir=folder.parent) as draft:
        settings.STATIC_ROOT = Path(draft, "files")
        call_command("collectstatic", interactive=False, verbosity=0)
        with suppress(OSError):  # Another server was quicker.
            settings.STATIC_ROOT.rename(folder)
    folder.stat()


def warm() -> None:
    reverse("admin:index")  # This imports every view.
    pages: Any = engines["jinja2"]
    for name in pages.env.list_templates(extensions=["html"]):
        pages.env.get_template(name)
