from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from ratings.errors import Refused
from ratings.ledger.actors import HOST
from ratings.management.base import ClubCommand
from ratings.members.services import members, sign_in
from ratings.models import Member


class Command(ClubCommand):
    help = "Print a one-time sign-in link, such as for an admin who is locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help="also make this member an admin")

    def handle(self, *args: Any, name: str, admin: bool, **options: Any) -> None:
        member = Member.objects.named(name)
        if member is None:
            admins = ", ".join(map(str, Member.objects.admins())) or "none yet"
            raise Refused(f"No member is called “{name}”. The admins are: {admins}.")
        if not member.is_active:
            raise Refused(f"{member} has left the club.")
        if admin:
            member = members.update(member, HOST, role=Member.Role.ADMIN)
        [link] = sign_in.sign_in_links([member], HOST)
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{link.path}")
