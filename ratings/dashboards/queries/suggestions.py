"""Who would give a member a good game."""

from datetime import timedelta

from ratings.challenges import queries as challenges
from ratings.ledger.cache import cached
from ratings.ledger.roster import roster
from ratings.ledger.table import table
from ratings.matches.queries import fixtures
from ratings.members.away import away_today
from ratings.models import Club, Ladder, Match

MAX_SUGGESTED = 3
MAX_PLACES_AWAY = 20
LATELY = timedelta(days=21)


@cached
def opponents(club: Club, ladder: Ladder, member: int) -> list[int]:
    """On a singles ladder, the nearest who are active, free to play and not met lately."""
    now, people = table(club, ladder), roster(club)
    place, rating = now.index(member), now.players[member].rating
    near = now.ranked[max(place - MAX_PLACES_AWAY, 0) : place + MAX_PLACES_AWAY + 1]
    reach = challenges.reach_of(club, ladder, member)
    taken = {member, *away_today(club), *_met_or_meeting(club, ladder, member)}
    free = [
        each
        for each in near
        if each.member not in taken
        and not (now.mark(each) or people[each.member].left_on)
        and challenges.is_in_reach(now, reach, (member, each.member))
    ]
    # Where there are positions, only a win over someone higher up gains a place.
    free.sort(
        key=lambda each: (
            now.positions is not None and now.index(each.member) > place,
            abs(each.rating - rating),
        )
    )
    return [each.member for each in free[:MAX_SUGGESTED]]


def _met_or_meeting(club: Club, ladder: Ladder, member: int) -> set[int]:
    since = club.today - max(LATELY, timedelta(ladder.days_between))
    lately = Match.objects.filter(ladder=ladder, played_on__gt=since).active().involving(member)
    meetings = [
        *lately.order_by().values_list("player1", "player2"),
        *(board.players for board in fixtures.open_fixtures(club, ladder, member)),
        *(challenge.players for challenge in challenges.open_for(club, ladder, member)),
    ]
    return {player for players in meetings for player in players}
