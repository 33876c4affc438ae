from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ratings.competitions.trf import importing as trf
from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.management import base
from ratings.models import Ladder


class Command(base.ClubCommand):
    help = "Import an event from a TRF file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_ladder_option(parser)
        parser.add_argument("--date", type=base.day_option, help="the day on which it began")
        parser.add_argument("--encoding", help="such as cp1250")
        answer = parser.add_mutually_exclusive_group()
        answer.add_argument(
            "--another", action="store_true", help="import it, though an event looks the same"
        )
        answer.add_argument(
            "--correct", action="store_true", help="give the file's results to its event here"
        )

    def handle(self, *args: Any, file: Path, ladder: str | None, **options: Any) -> None:
        tournament = trf.read(base.contents(file), options["date"], options["encoding"])
        with writing.lock():
            if not Ladder.objects.exists() and ladder in (None, Ladder.FIRST_SLUG):
                ladders.create(Ladder(name="Ladder", slug=Ladder.FIRST_SLUG), by=HOST)
            answer = {name: options[name] for name in ("another", "correct")}
            chosen = base.chosen_ladder(ladder)
            imported = trf.run_import(chosen, tournament, file.name, HOST, **answer)
        self.stdout.write(str(imported))
