from argparse import ArgumentParser
from io import StringIO
from typing import Any

from django.conf import settings

from clubladder.hosting import environment, server
from ratings.accounts import services as links
from ratings.management.base import ClubCommand
from ratings.models import Member


class Command(ClubCommand):
    help = "Serve the club. A fresh club prints its set-up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        def announce(address: str) -> None:
            is_local = environment.bracketed(host) in environment.THIS_MACHINE
            if address.startswith("http:") and not is_local:
                self.draw_code(address)
            self.announce(address)

        server.serve(host, port, announce)

    def draw_code(self, address: str) -> None:
        import segno

        drawing = StringIO()
        # Half blocks keep it small, where the output can show them.
        is_unicode = (self.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(f"{address}/").terminal(drawing, border=2, compact=is_unicode)
        self.stdout.write(f"Phones on this network can scan this code.\n\n{drawing.getvalue()}\n")

    def announce(self, address: str) -> None:
        lines = f"The club is at {address}/ and its data in {settings.DATA_FOLDER}\n"
        # Asking for the link takes the lock, which a long import may be holding.
        if not Member.objects.admins().exists() and (link := links.set_up_link()):
            lines += f"To set it up, open this link. It works once.\n\n  {address}{link.path}\n\n"
        self.stdout.write(lines)
        self.stdout.flush()
