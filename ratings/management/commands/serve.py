from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from clubladder import server
from ratings.management.base import ClubCommand
from ratings.services import links


class Command(ClubCommand):
    help = "Serve the club. A fresh club prints its set-up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        server.serve(host, port, self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(f"The club is at {address}/ and its data in {settings.DATA_FOLDER}")
        if link := links.set_up_link():
            self.stdout.write(
                f"To set it up, open this link. It works once.\n\n  {address}{link.path}\n\n"
            )
        self.stdout.flush()
