"""The `clubladder` command, which is Django's `manage.py` with our settings."""

import gc
import os
import sys
from contextlib import ExitStack

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from clubladder.hosting import environment

YOUNG_OBJECTS = 50_000  # between collections: a replay makes many, and hardly any cycles
NO_SUPERUSER = (
    "Club Ladder has no superuser. On a fresh club, `serve` prints a link that makes you its first "
    "admin. Later, `sign_in_link NAME --admin` makes any member an admin."
)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "clubladder.settings"
    gc.set_threshold(YOUNG_OBJECTS)
    os.umask(0o077)  # Whatever we write is about the club's members.
    # A file or a pipe gets UTF-8, which holds every name. A terminal keeps what it can show.
    encoding = None if sys.stdout.isatty() else "utf-8"
    sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    try:
        _run(_resolve_aliases(sys.argv[1:]))
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has had enough, as in `standings | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit.
        sys.exit(1)


def _run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(version("clubladder"))
        return
    with ExitStack() as stack:
        if arguments[:1] == ["demo"]:
            stack.enter_context(environment.throwaway_club())
            os.environ["DJANGO_SETTINGS_MODULE"] = "clubladder.demo_settings"
        try:
            settings.INSTALLED_APPS  # noqa: B018 (Once they are read, --settings swaps nothing.)
        except ImproperlyConfigured as error:
            sys.exit(str(error))
        if arguments in ([], ["help"], ["--help"], ["-h"]):
            _list_commands()
            return
        if not {"help", "--help", "-h", "check"}.intersection(arguments):
            _check_postgresql()
        execute_from_command_line(["clubladder", *arguments])


def _resolve_aliases(arguments: list[str]) -> list[str]:
    """What a Django developer types by habit."""
    match arguments:
        case ["createsuperuser", *_]:
            sys.exit(NO_SUPERUSER)
        case ["runserver", *rest]:
            print(
                "`runserver` runs `serve`. To reload on a change, use `make dev`.", file=sys.stderr
            )
            place = next((each for each in rest if not each.startswith("-")), "8000")
            host, _, port = place.rpartition(":")
            host = {"": "127.0.0.1", "0": "0.0.0.0"}.get(host, host.strip("[]"))
            return ["serve", "--host", host, "--port", port, *{"-h", "--help"}.intersection(rest)]
    return arguments


def _check_postgresql() -> None:
    from django.db import OperationalError, connection

    if connection.vendor == "postgresql":
        try:
            connection.ensure_connection()
        except OperationalError as error:
            sys.exit(f"DATABASE_URL: the database cannot be used: {error}".splitlines()[0])


def _list_commands() -> None:
    django.setup()
    print("Usage: clubladder COMMAND [--help]\n")
    for name, app in sorted(get_commands().items()):
        if app in ("clubladder", "ratings"):
            print(f"  {name:<16}{load_command_class(app, name).help}")
