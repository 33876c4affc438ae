from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ratings.errors import Refused
from ratings.formats.text import LARGEST_FILE
from ratings.management import base
from ratings.models import Ladder
from ratings.services import event_import, ladders, writing


class Command(base.ClubCommand):
    help = "Import an event from a TRF file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_ladder_option(parser)
        parser.add_argument("--date", type=base.day_option, help="for rounds that have no date")
        parser.add_argument("--encoding", help="such as cp1250")

    def handle(self, *args: Any, file: Path, ladder: str | None, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                data = source.read(LARGEST_FILE + 1)
        except OSError as error:
            raise Refused(f"{file} cannot be read: {error.strerror}.") from None
        tournament = event_import.read(data, options["date"], options["encoding"])
        with writing.lock():
            if not Ladder.objects.exists() and ladder in (None, Ladder.FIRST_SLUG):
                ladders.create(Ladder(name="Ladder", slug=Ladder.FIRST_SLUG))
            imported = event_import.bring_in(base.chosen_ladder(ladder), tournament, file.name)
        self.stdout.write(str(imported))
