from contextlib import suppress
from datetime import timedelta

import time_machine
from django.utils import timezone

from ratings.challenges import services as challenges
from ratings.errors import Refused
from ratings.ledger.actors import HOST
from ratings.models import Challenge, Member, PositionEntry
from ratings.positions import services as positions
from tests.journeys.busy_club import BusyClub


class BusyPositionClub(BusyClub):
    def __init__(self, cast, seed, clock):
        super().__init__(cast, seed)
        self.clock = clock
        rules = {"walkovers": True, "days_to_answer": 1}
        first = [cast.ann.pk, cast.bo.pk, cast.cy.pk]
        positions.start(self.ladder, first, cast.today - timedelta(50), HOST, settings=rules)

    def check(self):
        for act in (self.challenge_anyone, self.dice.choice([self.decline, self.move, self.undo])):
            with suppress(Refused):
                act()
        self.clock.shift(timedelta(hours=8))
        super().check()
        order = self.cast.table.positions.order
        assert Member.objects.current().filter(pk__in=order).count() == len(order)

    def challenge_anyone(self):
        challenges.make(self.ladder, self.member(), self.member().pk)

    def decline(self):
        challenge = self.one(Challenge.objects.open(self.cast.today))
        challenges.decline(challenge.pk, challenge.opponent)

    def move(self):
        positions.move(self.ladder, self.member().pk, self.dice.randrange(4), "By lot", HOST)

    def undo(self):
        positions.undo(self.ladder, self.one(PositionEntry.objects).pk, HOST)


def test_positions_equal_a_replay_whatever_else_the_club_does(cast):
    with time_machine.travel(timezone.now()) as clock:
        BusyPositionClub(cast, 1, clock).live(4)
