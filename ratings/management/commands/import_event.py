from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ratings.management import base
from ratings.models import Ladder
from ratings.services import ladders, writing
from ratings.services.actors import HOST
from ratings.services.imports import trf


class Command(base.ClubCommand):
    help = "Import an event from a TRF file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_ladder_option(parser)
        parser.add_argument("--date", type=base.day_option, help="for rounds that have no date")
        parser.add_argument("--encoding", help="such as cp1250")

    def handle(self, *args: Any, file: Path, ladder: str | None, **options: Any) -> None:
        tournament = trf.read(base.contents(file), options["date"], options["encoding"])
        with writing.lock():
            if not Ladder.objects.exists() and ladder in (None, Ladder.FIRST_SLUG):
                ladders.create(Ladder(name="Ladder", slug=Ladder.FIRST_SLUG), by=HOST)
            imported = trf.bring_in(base.chosen_ladder(ladder), tournament, file.name, HOST)
        self.stdout.write(str(imported))
