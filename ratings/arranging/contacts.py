"""What one member may see of how to reach another. Every page asks here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ratings import phones
from ratings.arranging import fixtures
from ratings.members import away
from ratings.models import Absence, Club, Ladder, Member


class Contact(NamedTuple):
    member: int
    phone: str
    email: str
    days_away: list[Absence]

    @property
    def shown_phone(self) -> str:
        return phones.shown(self.phone)

    @property
    def whatsapp(self) -> str:
        return phones.whatsapp_address(self.phone)

    @property
    def mailto(self) -> str:
        return f"mailto:{quote(self.email, safe='@')}"  # An address may hold ? and &.


def seen_by(
    viewer: int, members: Sequence[int], club: Club, ladders: Iterable[Ladder]
) -> list[Contact]:
    """A partner in doubles sees what an opponent does."""
    own = (fixture for ladder in ladders for fixture in fixtures.of(club, ladder, viewer))
    opponents = {player for fixture in own for player in fixture.row.players}
    absences = away.days_away(club, opponents.intersection(members))
    current = Member.objects.current().in_bulk(members)
    found = []
    for pk in members:
        member = current.get(pk, Member())
        is_shown = member.contact_for == Member.Audience.MEMBERS or (
            member.contact_for == Member.Audience.OPPONENTS and pk in opponents
        )
        phone, email = (member.phone, member.email) if is_shown else ("", "")
        found.append(Contact(pk, phone, email, [each for each in absences if each.member_id == pk]))
    return found
