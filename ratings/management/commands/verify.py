from argparse import ArgumentParser
from typing import Any

from ratings.backups import integrity
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.management.base import ClubCommand, chosen_ladder, progress
from ratings.models import Ladder


class Command(ClubCommand):
    help = "Check the database, and compare the stored ratings with a replay from nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ladder", metavar="SLUG", help="all of them, unless given")
        parser.add_argument("--repair", action="store_true", help="store what the replay gives")

    def handle(self, *args: Any, ladder: str | None, repair: bool, **options: Any) -> None:
        integrity.check()
        wrong = []
        for each in [chosen_ladder(ladder)] if ladder else Ladder.objects.all():
            differences = ledger.verify(each, progress)
            for difference in differences:
                self.stdout.write(f"{each.slug}: {difference}")
            if not differences:
                self.stdout.write(f"{each.slug}: every stored rating equals the replay.")
            elif repair:
                ledger.rerate(each, progress=progress)
                self.stdout.write(f"{each.slug}: repaired.")
            else:
                wrong.append(each.slug)
        if wrong:
            raise Refused(f"The stored ratings of {', '.join(wrong)} differ. Run with --repair.")
