import json
from argparse import ArgumentParser
from datetime import date
from io import BytesIO
from typing import Any

from ratings.figures import whole
from ratings.files.formats.writers import write_table
from ratings.ladders.queries.standings import StandingsRow, standings
from ratings.ledger.roster import roster
from ratings.management import base
from ratings.models import Club


class Command(base.ClubCommand):
    help = "Print the ladder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        base.add_ladder_option(parser)
        parser.add_argument("--as-of", type=base.day_option, metavar="DATE")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, *args: Any, ladder: str | None, as_of: date | None, **options: Any) -> None:
        club = Club.current()
        lines = standings(club, base.chosen_ladder(ladder), roster(club), as_of)
        if options["format"] == "json":
            self.stdout.write(json.dumps([line._asdict() for line in lines], indent=1))
        elif options["format"] == "csv":
            table = BytesIO()
            write_table(table, "csv", StandingsRow._fields, lines)
            self.stdout.write(table.getvalue().decode("utf-8-sig").replace("\r\n", "\n"))
        else:
            print_standings(self, lines)


def print_standings(command: base.ClubCommand, lines: list[StandingsRow]) -> None:
    rows = (
        [str(line.rank or "-"), line.name, *map(str, (whole(line.rating), *line[4:]))]
        for line in lines
    )
    base.print_table(command, [field.title() for field in StandingsRow._fields[1:]], rows, text=1)
