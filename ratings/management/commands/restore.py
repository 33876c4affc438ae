from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ratings.backups import restoring
from ratings.errors import Refused
from ratings.management.base import ClubCommand, progress
from ratings.models import Club, Match, Member


class Command(ClubCommand):
    help = "Replace the club with a backup, and keep a copy of what it replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            opened = Path(file).open("rb")  # noqa: SIM115
        except OSError as error:
            raise Refused(f"Cannot read {file}: {error.strerror}.") from None
        with opened, restoring.checked(opened) as backup:
            copy = restoring.restore(backup, progress)
        self.stdout.write(
            f"Restored {Club.current()} as it was on {backup.made_at:%Y-%m-%d at %H:%M} UTC."
            f" Members: {Member.objects.count():,}. Results: {Match.objects.count():,}.\n"
            "Everyone is signed out. Passwords and roles are as they were then, and any member\n"
            "erased since is back. To get in without a password: clubladder sign_in_link NAME"
        )
        if copy:
            self.stdout.write(f"The club that it replaced is in {copy}")
