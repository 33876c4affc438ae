"""The `clubladder` command, which is Django's `manage.py` with our settings."""

import gc
import os
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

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
        _run(_in_our_words(sys.argv[1:]))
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
            # Before the settings are read, so that a demo can never touch a real club.
            folder = TemporaryDirectory(prefix="clubladder-demo-", ignore_cleanup_errors=True)
            os.environ["CLUBLADDER_DATA"] = stack.enter_context(folder)
            for name in ("DATABASE_URL", "EMAIL_URL", "CLUBLADDER_SECRET"):
                os.environ.pop(name, None)
            os.environ["DJANGO_SETTINGS_MODULE"] = "clubladder.demo_settings"
        try:
            import clubladder.settings  # noqa: F401
        except ImproperlyConfigured as error:
            sys.exit(str(error))
        if arguments in ([], ["help"], ["--help"], ["-h"]):
            _list_commands()
            return
        if not {"help", "--help", "-h", "check"}.intersection(arguments):
            _reach_postgresql()
        execute_from_command_line(["clubladder", *arguments])


def _in_our_words(arguments: list[str]) -> list[str]:
    """What a Django developer types by habit."""
    match arguments:
        case ["createsuperuser", *_]:
            sys.exit(NO_SUPERUSER)
        case ["runserver", *rest]:
            print("`runserver` runs `serve`, which does not reload on a change.", file=sys.stderr)
            place = next((each for each in rest if not each.startswith("-")), "8000")
            host, _, port = place.rpartition(":")
            host = {"": "127.0.0.1", "0": "0.0.0.0"}.get(host, host.strip("[]"))
            return ["serve", "--host", host, "--port", port, *{"-h", "--help"}.intersection(rest)]
    return arguments


def _reach_postgresql() -> None:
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
