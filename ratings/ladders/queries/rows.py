"""What the ladder page shows of each player."""

from collections.abc import Iterable
from typing import NamedTuple

from ratings.elo.steps import Step
from ratings.figures import listed_change, whole
from ratings.ledger.roster import Person, Roster
from ratings.ledger.table import Table, Unranked


class Row(NamedTuple):
    person: Person
    player: Step
    rank: int | None
    climbed: int  # places, since the earlier table
    change: str
    deviation: int | None
    mark: Unranked | None


def listed(now: Table, people: Roster, text: str, group: int | None, unranked: bool) -> list[Step]:
    """The ranked players or the unranked; a search finds both, and members yet to play."""
    players = now.unranked if unranked else now.ranked
    if text:
        found = people.search(text)
        players = [each for each in (*now.ranked, *now.unranked) if each.member in found]
        known = {each.member for each in players} | now.players.keys()
        waiting = (each.id for each in people.current if each.id in found)
        players += [now.players[member] for member in waiting if member not in known]
    if group:
        players = [each for each in players if each.member in people.in_group[group]]
    return players


def rows(players: Iterable[Step], now: Table, earlier: Table, people: Roster) -> list[Row]:
    found = []
    for player in players:
        member = player.member
        rank, rank_then = now.rank(member), earlier.rank(member)
        rating_then = earlier.players[member].rating
        moved = player.games and rating_then != player.rating
        deviation = now.deviation(player)
        found.append(
            Row(
                people[member],
                player,
                rank,
                rank_then - rank if rank and rank_then else 0,
                listed_change(rating_then, player.rating) if moved else "",
                whole(deviation) if deviation else None,
                now.mark(player),
            )
        )
    return found
