"""Having the static files and the templates ready before the first request."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.template import engines
from django.urls import reverse

from ratings.errors import Refused
from ratings.management.startup import folder_lock


def collect() -> None:
    """Only when the files have changed, since another process may be serving them."""
    root, digest = settings.STATIC_ROOT, _digest_of_sources()
    collected = root / f".{digest}"
    with folder_lock():
        try:
            if not collected.exists():
                call_command("collectstatic", clear=True, interactive=False, verbosity=0)
                collected.touch()
        except OSError as error:
            raise Refused(f"CLUBLADDER_DATA: cannot write {root}: {error.strerror}.") from None


def _digest_of_sources() -> str:
    digest = sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()[:12]


def warm() -> None:
    reverse("admin:index")  # This imports every view.
    pages: Any = engines["jinja2"]
    for name in pages.env.list_templates(extensions=["html"]):
        pages.env.get_template(name)
