from argparse import ArgumentParser
from typing import Any

from ratings.files.formats.dates import ORDERS
from ratings.files.formats.layouts import RESULT_ROLES
from ratings.management.base import day_option
from ratings.management.importing import ImportCommand
from ratings.models import Import, Ladder


class Command(ImportCommand):
    help = "Import results from a spreadsheet or a PGN file."

    subject, roles = Import.Subject.RESULTS, RESULT_ROLES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add(
            "--usual-margin",
            type=float,
            metavar="N",
            help="a new ladder weighs wins by this margin",
        )
        add("--ranked-by", choices=Ladder.RankedBy.values, help="how a new ladder is ranked")
        add("--pending", action="store_true", help="leave the games for an admin to confirm")
        add("--date-order", choices=list(ORDERS), help="where the dates fit more than one")
        add("--date", type=day_option, help="the day of undated games, or the latest of yearless")
        add("--oldest", choices=["first", "last"], help="where a file without dates starts")
        add("--pairs", choices=["yes", "no"], help="whether “Ada,Bram” is a pair or one player")

    def handle(self, *args: Any, **options: Any) -> None:
        read_fields = {name: options[name] for name in ("date_order", "date", "oldest")}
        read_fields["pairs"] = options["pairs"] and options["pairs"] == "yes"
        self.run_import(
            options,
            read_fields,
            pending=options["pending"],
            usual_margin=options["usual_margin"],
            ranked_by=options["ranked_by"],
        )
