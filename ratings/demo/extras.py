"""Gives the made-up club a closed season and an open challenge."""

from datetime import timedelta

from ratings.challenges import services as challenges
from ratings.ladders.queries import what_if
from ratings.ledger.roster import roster
from ratings.ledger.table import fresh_table
from ratings.models import Club, Ladder, Member
from ratings.seasons import services as seasons


def create(ladder: Ladder, admin: Member, member: Member) -> None:  # no-translate
    """For a ladder whose games go back more than half a year. It moves no rating."""
    club = Club.current()
    last_day = club.today - timedelta(weeks=26)
    seasons.close(ladder, "The first season", last_day, by=admin, after=None)
    [rival] = what_if.nearest(fresh_table(ladder), roster(club), member.pk, 1)
    challenges.make(ladder, Member.objects.get(pk=rival), member.pk, "Next club night?")
