"""Which challenges are open, and whom a member may challenge."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from statistics import fmean

from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.ledger.table import Table, table
from ratings.models import Challenge, Club, Ladder, Match
from ratings.models.challenges import ChallengeQuerySet


def open_for(club: Club, ladder: Ladder, member_id: int | None) -> Sequence[Challenge]:
    """A member's open challenges, with those that wait for their answer first."""
    if member_id is None:
        return ()
    own = _open(club, ladder).get(member_id, ())
    return sorted(own, key=lambda each: each.is_accepted or member_id in each.challengers)


@cached
def _open(club: Club, ladder: Ladder) -> dict[int, list[Challenge]]:
    by_member = defaultdict(list)
    for challenge in _unsettled().filter(ladder=ladder, last_day__gte=club.today):
        for member in challenge.players:
            by_member[member].append(challenge)
    return by_member


@cache
def _unsettled() -> ChallengeQuerySet:
    """Only ever filtered further. Building this query takes far longer than running it."""
    return Challenge.objects.unsettled()


def ended_for(
    ladder: Ladder, member: int, still_open: Sequence[Challenge], limit: int
) -> list[Challenge]:
    own = ladder.challenges.of(member).exclude(pk__in=[each.pk for each in still_open])
    return list(own.with_games()[:limit])


def reach_of(club: Club, ladder: Ladder, member: int) -> int | None:
    """On a position ladder, a newcomer's first challenge may reach anyone."""
    if ladder.by_position and not table(club, ladder).rank(member):
        has_made_one = any(member in x.challengers for x in open_for(club, ladder, member))
        return ladder.challenge_reach if has_made_one else None
    return ladder.challenge_reach


def too_soon(club: Club, ladder: Ladder, member: int) -> dict[int, date]:
    """Those whom a member has met too lately to challenge, each with the day that they may."""
    if not (rest := timedelta(ladder.days_between)):
        return {}
    lately = Match.objects.filter(ladder=ladder, played_on__gt=club.today - rest).active()
    own = lately.involving(member).exclude(kind=Match.Kind.FRIENDLY).oldest_first()
    return {match.opponents_of(member)[0]: match.played_on + rest for match in own}


def rank_of(table: Table, side: Sequence[int]) -> int | None:
    """A pair has the rank that its mean rating would have."""
    if len(side) == 1:
        return table.rank(side[0])
    return table.above(fmean(table.players[each].rating for each in side)) + 1


def highest_rank(table: Table, reach: int | None, side: Sequence[int]) -> int:
    """The best rank that a side may challenge. Equals share a rank, and so are all in reach."""
    above = _above(table, side)
    return (table.rank(table.ranked[above - reach].member) or 1) if reach and above > reach else 1


def is_in_reach(table: Table, reach: int | None, seats: Sequence[int]) -> bool:
    rank = rank_of(table, seats[1::2])
    return rank is None or rank >= highest_rank(table, reach, seats[::2])


def candidates(
    table: Table, people: Roster, reach: int | None, member: int, search: str, limit: int
) -> list[int]:
    """Whom a member may challenge: those found by name, or else the nearest on the ladder."""
    if search:
        matching = people.search(search)
        found = [each.id for each in people.current if each.id in matching]
    else:
        places_above = 2 * limit // 3  # Most people challenge upwards.
        start = max(
            _above(table, [member]) - places_above, highest_rank(table, reach, [member]) - 1
        )
        found = [each.member for each in table.ranked[start : start + limit + 1]]
        found += [each.id for each in people.current[: 2 * limit] if not table.rank(each.id)]
    allowed = (
        each for each in found if each != member and is_in_reach(table, reach, (member, each))
    )
    return list(allowed)[:limit]


def _above(table: Table, side: Sequence[int]) -> int:
    """Someone unranked starts from just below the last place."""
    rank = rank_of(table, side)
    return rank - 1 if rank else len(table.ranked)
