"""The made-up club's box league."""

from datetime import timedelta
from random import Random

from ratings.competitions.boxes import dates, queries
from ratings.competitions.services import events, periods
from ratings.demo.events import play
from ratings.ledger.table import fresh_table
from ratings.models import Club, Entrant, Event, Ladder, Member


def create(ladder: Ladder, admin: Member, member: Member) -> None:  # no-translate
    """A period that is closed, and one in which the member has two matches left."""
    rng, today = Random(7), Club.current().today
    start = today - timedelta(days=30)
    first = Event(ladder=ladder, name=dates.next_name("May boxes", start), system=queries.SYSTEM)
    others = [each.member for each in fresh_table(ladder).ranked if each.member != member.pk]
    entered = dict.fromkeys([member.pk, *others[:19]], Entrant.Status.HERE)
    events.attend(events.create(first, admin), entered, admin)
    periods.open_first(first, _boxes(first), start, today, admin)
    play(rng, first, [b for b in events.current(first).unfinished if rng.random() < 0.7], admin)

    name, deadline = dates.next_name(first.name, today), dates.usual_deadline(today, 1)
    running = periods.open_next(first, _boxes(first), name, deadline, admin)
    fixtures = events.current(running).unfinished
    own = [each for each in fixtures if member.pk in each.players]
    play(
        rng,
        running,
        [*own[:2], *(b for b in fixtures if b not in own and rng.random() < 0.4)],
        admin,
    )


def _boxes(event: Event) -> list[list[int]]:
    return queries.proposal(Club.current(), events.current(event)).boxes
