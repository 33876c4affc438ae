"""The ladder as a plain list, for commands and downloads."""

from datetime import date
from typing import NamedTuple

from ratings.ledger.roster import Roster
from ratings.ledger.table import table
from ratings.models import Club, Ladder, Standing


class StandingsRow(NamedTuple):
    id: int
    rank: int | None
    name: str
    rating: float
    games: int
    wins: int
    draws: int
    losses: int


def standings(
    club: Club, ladder: Ladder, people: Roster, as_of: date | None = None
) -> list[StandingsRow]:
    """The ranked, then the unranked, then members who are on no ladder yet."""
    ladder_then = table(club, ladder, as_of)
    players = [*ladder_then.ranked, *ladder_then.unranked]
    if ladder_then.day == club.today:
        # An import before the club had its time zone may have seeded someone "tomorrow".
        listed = {player.member for player in players}
        players += [each for each in ladder_then.players.values() if each.member not in listed]
        placed = listed | set(Standing.objects.values_list("member", flat=True))
        players += [
            ladder_then.players[each.id] for each in people.current if each.id not in placed
        ]
    return [
        StandingsRow(
            player.member,
            ladder_then.rank(player.member),
            people[player.member].name,
            player.rating,
            player.games,
            player.wins,
            player.draws,
            player.losses,
        )
        for player in players
    ]
