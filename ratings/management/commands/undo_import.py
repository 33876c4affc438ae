from argparse import ArgumentParser
from typing import Any

from ratings.files.imports.undo import undo
from ratings.ledger.actors import HOST
from ratings.management import base
from ratings.models import Import


class Command(base.ClubCommand):
    help = "Remove one import as a whole. Without a number, list the imports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, nargs="?")

    def handle(self, *args: Any, number: int | None, **options: Any) -> None:
        if number is not None:
            self.stdout.write(f"Removed: {undo(number, HOST, progress=base.progress)}.")
            return
        lines = [
            f"{each.pk}: {each}, {each.contents} to {each.ladder.slug} on {each.at.date()}"
            for each in Import.objects.select_related("ladder")
        ]
        self.stdout.write("\n".join(lines) or "Nothing has been imported.")
