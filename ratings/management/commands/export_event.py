from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ratings.competitions.queries.events import fresh_state
from ratings.competitions.trf.exporting import as_trf
from ratings.errors import Refused
from ratings.ledger.roster import roster
from ratings.management import base
from ratings.models import Club, Event


class Command(base.ClubCommand):
    help = "Write an event as a TRF file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_ladder_option(parser)
        parser.add_argument(
            "--event", type=int, metavar="ID", help="needed where there are several"
        )

    def handle(self, *args: Any, file: Path, ladder: str | None, **options: Any) -> None:
        club = Club.current()
        event = _chosen(list(base.chosen_ladder(ladder).events.all()), options["event"])
        try:
            file.write_bytes(as_trf(club, fresh_state(event), roster(club)).encode())
        except OSError as error:
            raise Refused(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote “{event}” to {file}.")


def _chosen(events: list[Event], wanted: int | None) -> Event:
    fitting = [event for event in events if wanted in (None, event.pk)]
    if len(fitting) == 1:
        return fitting[0]
    if not events:
        raise Refused("This ladder has no events.")
    choices = ", ".join(f"{event.pk} ({event})" for event in events[:20])
    raise Refused(f"Give --event the number in the event’s address, such as {choices}.")
