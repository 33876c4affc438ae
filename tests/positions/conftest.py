from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.ledger.table import table
from ratings.members.services import members
from ratings.models import Club, Ladder, Member
from ratings.positions import services as positions
from tests.cast import Cast


class Five(Cast):
    """A to E on a position ladder since a month ago, and the newcomers F and G."""

    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.a, self.b, self.c = self.ann, self.bo, self.cy
        self.d, self.e, self.f, self.g = (
            members.add(name, HOST) for name in ("Di Dale", "Ed East", "Flo Ford", "Gus Gray")
        )
        first = [each.pk for each in (self.a, self.b, self.c, self.d, self.e)]
        positions.start(self.ladder, first, self.ago(30), HOST)
        self.set()

    def set(self, **rules):
        positions.change_rules(self.ladder, rules, HOST)
        self.ladder = Ladder.objects.get()

    def ago(self, days):
        return self.today - timedelta(days)

    def wait(self, days):
        self.clock.shift(timedelta(days))

    def order_on(self, day):
        """As initials. It verifies the ladder too."""
        assert ledger.verify(self.ladder) == []
        names = dict(Member.objects.values_list("pk", "name"))
        then = table(Club.current(), Ladder.objects.get(), day)
        return "".join(names[each.member][0] for each in then.ranked)

    @property
    def order(self):
        return self.order_on(self.today)


@pytest.fixture
def five(db):
    with time_machine.travel(datetime(2026, 6, 10, 12, tzinfo=UTC)) as clock:
        yield Five(clock)
