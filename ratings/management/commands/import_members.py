from argparse import ArgumentParser
from typing import Any

from ratings.files.formats.members import MEMBER_ROLES
from ratings.management.base import day_option
from ratings.management.importing import ImportCommand
from ratings.models import Import


class Command(ImportCommand):
    help = "Import names, with optional ratings, games played, emails, phone numbers and groups."

    subject, roles = Import.Subject.MEMBERS, MEMBER_ROLES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_mutually_exclusive_group().add_argument
        add(
            "--as-of",
            type=day_option,
            metavar="DATE",
            help="the ratings are where players stand at the end of this day",
        )
        add(
            "--starting-points",
            action="store_true",
            help="the ratings are where players start; assumed on a ladder without games",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.run_import(options, {}, as_of=options["as_of"], are_starts=options["starting_points"])
