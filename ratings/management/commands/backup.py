from argparse import ArgumentParser
from os.path import realpath
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from clubladder import startup
from clubladder.backup import files, restoring
from ratings.errors import Refused
from ratings.management.base import ClubCommand
from ratings.models import Club


class Command(ClubCommand):
    help = "Save the whole club in one file. It is safe while the site is in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=f"such as club{files.SUFFIX}")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        path = Path(realpath(file))
        with startup.telling_damage():
            try:
                if path.exists():
                    _check_may_replace(path)
            except OSError as error:
                raise Refused(f"Cannot write the backup {path}: {error.strerror}.") from None
            files.save(path)
        self.stdout.write(f"Saved {Club.current()} in {path}")


def _check_may_replace(path: Path) -> None:
    if not path.is_file():
        raise Refused(f"{path} is not a file. Give a file’s name, such as club{files.SUFFIX}.")
    database = [f"{connection.settings_dict['NAME']}{part}" for part in ("", "-wal", "-shm")]
    if str(path) in map(realpath, [*database, str(settings.DATA_FOLDER / "secret")]):
        raise Refused(f"The club runs on {path}. Give the backup another name.")
    # As when a nightly job runs without the settings that lead to the real club.
    if path.stat().st_size and not restoring.has_club():
        raise Refused(
            f"The club here is empty, so {path} is left as it is."
            " Check CLUBLADDER_DATA and DATABASE_URL."
        )
