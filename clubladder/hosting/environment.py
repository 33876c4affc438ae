"""The settings that come from the environment. A bad one stops the start, and is named.

No message repeats a value that could hold a password.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import parseaddr
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qs, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from clubladder.hosting import data_folder as folders

MIN_SECRET_LENGTH = 50
MAX_WAIT = 120  # seconds that a writer waits for its turn: longer than the largest import
DEFAULT_PORTS = {"http": 80, "https": 443}
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")
ESCAPING = "In a password, write / as %2F, ? as %3F and # as %23."


def _given(name: str) -> str:
    # Windows' `set` and Docker's env files keep the quotes.
    return os.environ.get(name, "").strip().strip("\"'")


@contextmanager
def throwaway_club() -> Iterator[None]:
    """Enter it before the settings are read, so that they cannot lead to a real club."""
    with TemporaryDirectory(prefix="clubladder-demo-", ignore_cleanup_errors=True) as folder:
        os.environ["CLUBLADDER_DATA"] = folder
        for name in ("DATABASE_URL", "EMAIL_URL", "CLUBLADDER_SECRET"):
            os.environ.pop(name, None)
        yield


def data_folder() -> Path:
    named = _given("CLUBLADDER_DATA") or platformdirs.user_data_dir("clubladder", appauthor=False)
    folder = Path(named).expanduser().absolute()
    try:
        folders.make_private(folder)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"CLUBLADDER_DATA: cannot use {folder}: {error.strerror}.")


def secret(folder: Path) -> str:
    given = _given("CLUBLADDER_SECRET")
    try:
        key = given or folders.secret(folder)
    except OSError as error:
        raise _unusable(folder, error) from None
    if len(key) >= MIN_SECRET_LENGTH and len(set(key)) >= 5:
        return key
    raise ImproperlyConfigured(
        f"CLUBLADDER_SECRET must be {MIN_SECRET_LENGTH} or more random characters."
        if given
        else f"CLUBLADDER_DATA: {folder / 'secret'} is damaged. Delete it to get a new one."
    )


def public_url() -> str:
    """The address as a browser spells it in an Origin header, or nothing."""
    if not (given := _given("CLUBLADDER_URL")):
        return ""
    try:
        url = urlsplit(given)
        host = (url.hostname or "").encode("idna").decode()
        port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
        is_bare = not (url.path.strip("/") or url.query or url.fragment or url.username)
        is_host = host.translate(dict.fromkeys(b".-:")).isalnum() and host not in ("0.0.0.0", "::")
        if url.scheme in DEFAULT_PORTS and is_bare and is_host:
            return f"{url.scheme}://{bracketed(host)}{port}"
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        "CLUBLADDER_URL must be the address that members type, with no path, "
        "such as https://ladder.example.org or http://192.168.1.20:8000."
    )


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def host_of(url: str) -> str:
    return bracketed(urlsplit(url).hostname or "")


def email(public_url: str) -> dict[str, Any]:
    """Django's email settings, or none at all where email is off."""
    if not (given := _given("EMAIL_URL")):
        return {}
    given = given.replace("+", "%2B")  # It is part of an address here, and not a space.
    try:
        config = _mail_server(given)
    except ValueError:
        raise ImproperlyConfigured(
            f"EMAIL_URL must look like smtp://user:password@mail.example.org:587. {ESCAPING}"
        ) from None
    if not public_url:
        raise ImproperlyConfigured("EMAIL_URL needs CLUBLADDER_URL too, for the links in emails.")
    user = config["EMAIL_HOST_USER"] or ""
    usual = user if "@" in user else f"ladder@{host_of(public_url)}"
    sender = parse_qs(urlsplit(given).query).get("from", [config.get("DEFAULT_FROM_EMAIL", usual)])
    if "@" not in parseaddr(sender[0])[1] or not sender[0].isprintable():
        raise ImproperlyConfigured("EMAIL_URL: `from` must be an email address.")
    return config | {"DEFAULT_FROM_EMAIL": sender[0]}


def _mail_server(given: str) -> dict[str, Any]:
    import dj_email_url

    url = urlsplit(given)
    # The library takes smtps for STARTTLS, where mail providers mean TLS from the first byte.
    is_tls = url.scheme == "smtps" or url.port == 465
    config = dj_email_url.parse(f"smtp{given[5:]}" if url.scheme == "smtps" else given)
    backend = config.get("EMAIL_BACKEND", "")
    if not backend or url.fragment or (".smtp." in backend and (not url.hostname or url.path[1:])):
        raise ValueError
    if is_tls and url.port != 587:
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False, "EMAIL_PORT": url.port or 465}
    elif is_tls or (url.password and host_of(given) not in THIS_MACHINE):
        config["EMAIL_USE_TLS"] = not config["EMAIL_USE_SSL"]
    return config | {"EMAIL_TIMEOUT": config["EMAIL_TIMEOUT"] or 20}


def database(folder: Path) -> dict[str, Any]:
    if given := _given("DATABASE_URL"):
        return _postgresql(given)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / folders.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails, without waiting, when it meets another writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": MAX_WAIT,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                "PRAGMA fullfsync=ON;"  # Without it, macOS leaves a commit in the drive's cache.
                # In KB, for each of the server's threads. The system caches the file as well.
                "PRAGMA cache_size=-1000; PRAGMA journal_size_limit=16000000"
            ),
        },
    }


def _postgresql(given: str) -> dict[str, Any]:
    from psycopg import ProgrammingError
    from psycopg.conninfo import make_conninfo

    try:
        config: Any = dj_database_url.parse(given, conn_max_age=None, conn_health_checks=True)
        options = config.get("OPTIONS", {})
        make_conninfo(**options)
        # An @ in the name is the end of a password that was cut short.
        is_named = config["NAME"] and "@" not in config["NAME"]
        if not (is_named and config["ENGINE"].endswith(".postgresql")):
            raise ValueError
    except (ValueError, ProgrammingError):
        raise ImproperlyConfigured(
            f"DATABASE_URL must look like postgres://user:password@host:5432/name. {ESCAPING} "
            "Leave it out to use SQLite."
        ) from None
    # Without these, a machine that vanishes would hold threads, or the club's lock, for hours.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5}
    limits = f"-c lock_timeout={MAX_WAIT}s -c tcp_keepalives_idle=30"
    limits += f" -c tcp_keepalives_interval=5 {options.get('options', '')}"
    return config | {"OPTIONS": timeouts | options | {"options": limits.strip()}}
