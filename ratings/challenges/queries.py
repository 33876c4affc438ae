"""Which challenges are open, and whom a member may challenge."""

from collections import defaultdict
from collections.abc import Sequence

from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.ledger.table import Table
from ratings.models import Challenge, Club, Ladder


def open_for(club: Club, ladder: Ladder, member_id: int | None) -> Sequence[Challenge]:
    """A member's open challenges, with those that wait for their answer first."""
    if member_id is None or ladder.doubles:
        return ()
    own = _open(club, ladder).get(member_id, ())
    return sorted(own, key=lambda each: each.is_accepted or each.opponent_id != member_id)


@cached
def _open(club: Club, ladder: Ladder) -> dict[int, list[Challenge]]:
    by_member = defaultdict(list)
    for challenge in Challenge.objects.filter(ladder=ladder).open(club.today):
        by_member[challenge.challenger_id].append(challenge)
        by_member[challenge.opponent_id].append(challenge)
    return by_member


def ended_for(
    ladder: Ladder, member: int, still_open: Sequence[Challenge], limit: int
) -> list[Challenge]:
    own = ladder.challenges.of(member).exclude(pk__in=[each.pk for each in still_open])
    return list(own.with_games()[:limit])


def highest_rank(table: Table, reach: int | None, member: int) -> int:
    """The best rank that a member may challenge. Equals share a rank, and so are all in reach."""
    above = _above(table, member)
    return table.above(table.ranked[above - reach].rating) + 1 if reach and above > reach else 1


def is_in_reach(table: Table, reach: int | None, member: int, opponent: int) -> bool:
    rank = table.rank(opponent)
    return rank is None or rank >= highest_rank(table, reach, member)


def candidates(
    table: Table, people: Roster, reach: int | None, member: int, search: str, limit: int
) -> list[int]:
    """Whom a member may challenge: those found by name, or else the nearest on the ladder."""
    if search:
        matching = people.search(search)
        found = [each.id for each in people.current if each.id in matching]
    else:
        places_above = 2 * limit // 3  # Most people challenge upwards.
        start = max(_above(table, member) - places_above, highest_rank(table, reach, member) - 1)
        found = [each.member for each in table.ranked[start : start + limit + 1]]
        found += [each.id for each in people.current[: 2 * limit] if not table.rank(each.id)]
    allowed = (each for each in found if each != member and is_in_reach(table, reach, member, each))
    return list(allowed)[:limit]


def _above(table: Table, member: int) -> int:
    """Someone unranked starts from just below the last place."""
    rank = table.rank(member)
    return rank - 1 if rank else len(table.ranked)
