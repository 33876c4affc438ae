"""Django's development server, on this computer only, with a made-up club."""

import os
from argparse import ArgumentParser

import django
from django.core.management import execute_from_command_line
from django.utils.autoreload import file_changed

from clubladder.hosting import environment

# Django's reloader runs this module again in a child process, which inherits this variable.
IS_CHILD = "CLUBLADDER_DEV_CHILD"


def main() -> None:
    parser = ArgumentParser(prog="make dev", description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    port = parser.parse_args().port
    if IS_CHILD in os.environ:
        _run_server(port)
        return
    with environment.throwaway_club():
        os.environ.pop("CLUBLADDER_URL", None)
        os.environ.update({"DJANGO_SETTINGS_MODULE": "clubladder.dev.settings", IS_CHILD: "1"})
        _make_up_club()
        print(f"A made-up club is at http://127.0.0.1:{port}/ until you press Ctrl+C.", flush=True)
        _run_server(port)


def _make_up_club() -> None:
    django.setup()
    from ratings.demo import services as demo
    from ratings.management import startup

    startup.prepare()
    demo.create()


def _run_server(port: int) -> None:
    import django.template.autoreload  # noqa: F401

    # Parts of pages are cached once drawn, so a changed template needs a restart, as code does.
    file_changed.disconnect(dispatch_uid="template_loaders_file_changed")
    execute_from_command_line(["clubladder", "runserver", f"127.0.0.1:{port}"])


if __name__ == "__main__":
    main()
