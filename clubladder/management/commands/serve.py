from argparse import ArgumentParser
from io import StringIO
from typing import Any

from django.conf import settings

from clubladder.hosting import environment, server, site
from ratings.management.base import ClubCommand


class Command(ClubCommand):
    help = "Serve the club. A fresh club prints its set-up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        def announce(address: str) -> None:
            is_local = environment.bracketed(host) in environment.THIS_MACHINE
            if address.startswith("http:") and not is_local:
                self.print_qr_code(address)
            self.announce(address)

        server.serve(host, port, announce)

    def print_qr_code(self, address: str) -> None:
        import segno

        drawing = StringIO()
        # Half blocks keep it small, where the output can show them.
        is_unicode = (self.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(f"{address}/").terminal(drawing, border=2, compact=is_unicode)
        self.stdout.write(f"Phones on this network can scan this code.\n\n{drawing.getvalue()}\n")

    def announce(self, address: str) -> None:
        lines = f"The club is at {address}/ and its data in {settings.DATA_FOLDER}\n"
        self.stdout.write(lines + site.set_up_notice(address))
        self.stdout.flush()
