from argparse import ArgumentParser
from os.path import realpath
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from ratings.backups import files, restoring
from ratings.errors import Refused
from ratings.management.base import ClubCommand
from ratings.models import Club


class Command(ClubCommand):
    help = "Save the whole club in one file. It is safe while the site is in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=f"such as club{files.SUFFIX}")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        path = Path(realpath(file))
        try:
            path.parent.stat()  # A missing folder is told before the long work.
            if path.exists():
                _check_may_replace(path)
        except OSError as error:
            raise files.cannot_write(path, error) from None
        files.check_database()
        source = f"{connection.display_name} database {connection.settings_dict['NAME']}"
        # As when a nightly job runs without the settings that lead to the real club.
        if not restoring.has_club():
            raise Refused(
                f"The club here is empty, so nothing was saved. It is the {source}."
                " Check that CLUBLADDER_DATA and DATABASE_URL reach this command:"
                " in a shell, their values need single quotes."
            )
        files.store(path)
        self.stdout.write(f"Saved {Club.current()} in {path}, from the {source}")


def _check_may_replace(path: Path) -> None:
    if not path.is_file():
        raise Refused(f"{path} is not a file. Give a file’s name, such as club{files.SUFFIX}.")
    database = [f"{connection.settings_dict['NAME']}{part}" for part in ("", "-wal", "-shm")]
    if str(path) in map(realpath, [*database, str(settings.DATA_FOLDER / "secret")]):
        raise Refused(f"The club runs on {path}. Give the backup another name.")
