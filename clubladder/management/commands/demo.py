from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from clubladder.management.commands import serve
from ratings.demo import services as demo
from ratings.errors import Refused
from ratings.models import Member


class Command(serve.Command):
    help = "Serve a made-up club from a throwaway folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--sport", choices=demo.CLUBS, default=demo.DEFAULT_SPORT)

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.IS_DEMO or Member.objects.exists():
            raise Refused("The demo needs an empty club. Start it with `clubladder demo`.")
        demo.create(options["sport"])
        super().handle(*args, **options)

    def announce(self, address: str) -> None:
        self.stdout.write(f"A made-up club is at {address}/ until you press Ctrl+C.")
        self.stdout.write("Its sign-in page lets you in as a member or as an admin.")
        self.stdout.flush()
