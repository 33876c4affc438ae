"""A match that is still to be played, whether a competition or a challenge brought it about."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.challenges import queries as challenges
from ratings.matches.queries import fixtures as boards
from ratings.models import Board, Challenge, Club, Ladder


@dataclass(frozen=True)
class Fixture:
    ladder: Ladder
    row: Board | Challenge
    sides: tuple[tuple[int, ...], tuple[int, ...]]
    label: str
    deadline: date | None
    kind: str  # as its addresses are named

    @property
    def address(self) -> str:
        return url(f"arrange_{self.kind}", self.ladder.slug, self.row.pk)

    @property
    def calendar_address(self) -> str:
        return url(f"{self.kind}_calendar", self.ladder.slug, self.row.pk)

    def opponents_of(self, member: int) -> tuple[int, ...]:
        return self.sides[member in self.sides[0]]

    def partners_of(self, member: int) -> tuple[int, ...]:
        return tuple(each for each in self.sides[member in self.sides[1]] if each != member)

    def report_address(self, member: int) -> str:
        seats = dict(zip(("opponent", "opponent2"), self.opponents_of(member), strict=False))
        seats |= dict(zip(("partner",), self.partners_of(member), strict=False))
        return f"{url('report', self.ladder.slug)}?{urlencode(seats)}"


def of(club: Club, ladder: Ladder, member: int) -> Iterator[Fixture]:
    """A member's open fixtures and accepted challenges."""
    for board in boards.open_fixtures(club, ladder, member):
        label = f"{board.round.event} · {board.label}"
        sides = board.side1, board.side2
        if board.second_id:
            yield Fixture(ladder, board, sides, label, board.round.deadline, "fixture")
    for each in challenges.open_for(club, ladder, member):
        if each.is_accepted:
            label = _("Challenge on %(ladder)s") % {"ladder": ladder}
            sides = each.challengers, each.opponents
            yield Fixture(ladder, each, sides, label, each.last_day, "challenge")


def find(club: Club, ladder: Ladder, member: int, kind: str, pk: int) -> Fixture | None:
    own = of(club, ladder, member)
    return next((each for each in own if (each.kind, each.row.pk) == (kind, pk)), None)
