"""The `clubladder` command, which is Django's `manage.py` with our settings."""

import os
import sys
from contextlib import ExitStack
from importlib.metadata import version
from tempfile import TemporaryDirectory

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "clubladder.settings"
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(version("clubladder"))
        return
    with ExitStack() as stack:
        if arguments[:1] == ["demo"]:
            # Before the settings are read, so that a demo can never touch a real club.
            folder = TemporaryDirectory(prefix="clubladder-demo-", ignore_cleanup_errors=True)
            os.environ["CLUBLADDER_DATA"] = stack.enter_context(folder)
            for name in ("DATABASE_URL", "EMAIL_URL", "CLUBLADDER_SECRET"):
                os.environ.pop(name, None)
        try:
            import clubladder.settings  # noqa: F401
        except ImproperlyConfigured as error:
            sys.exit(str(error))
        if arguments in ([], ["help"], ["--help"], ["-h"]):
            _list_commands()
        else:
            execute_from_command_line(["clubladder", *arguments])


def _list_commands() -> None:
    import django

    django.setup()
    print("Usage: clubladder COMMAND [--help]\n")
    for name, app in sorted(get_commands().items()):
        if app == "ratings":
            print(f"  {name:<16}{load_command_class(app, name).help}")
