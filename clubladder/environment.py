"""The five settings that come from the environment. A bad one stops the start, and is named."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SHORTEST_SECRET = 50


def data_folder() -> Path:
    named = os.environ.get("CLUBLADDER_DATA")
    folder = Path(named or platformdirs.user_data_dir("clubladder", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"CLUBLADDER_DATA: {folder}: {error.strerror}.") from None
    return folder


def secret(folder: Path) -> str:
    if given := os.environ.get("CLUBLADDER_SECRET"):
        if len(given) < SHORTEST_SECRET:
            raise ImproperlyConfigured(f"CLUBLADDER_SECRET needs {SHORTEST_SECRET} characters.")
        return given
    file = folder / "secret"
    if not file.exists():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(SHORTEST_SECRET))
    return file.read_text().strip()


def public_url() -> SplitResult | None:
    if not (given := os.environ.get("CLUBLADDER_URL")):
        return None
    url = urlsplit(given.rstrip("/"))
    if url.scheme not in ("http", "https") or not url.hostname or url.path:
        raise ImproperlyConfigured("CLUBLADDER_URL must look like https://ladder.example.org.")
    return url


def email() -> dict[str, Any]:
    """Django's email settings, or none at all where email is off."""
    if not (url := os.environ.get("EMAIL_URL")):
        return {}
    import dj_email_url

    return dj_email_url.parse(url)


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "club.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails, without waiting, when it meets another writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,  # seconds: longer than the largest import
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=FAST;"
                "PRAGMA cache_size=-32000"
            ),
        },
    }
