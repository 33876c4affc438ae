"""Two members who become one keep the higher of their positions."""

from collections.abc import Iterator
from contextlib import contextmanager

from ratings.elo import places
from ratings.elo.positions import OFF, Kind
from ratings.ledger import positions, writing
from ratings.ledger import services as ledger
from ratings.models import Club, Ladder, Member
from ratings.positions import services


@contextmanager
def keeping_the_higher(club: Club, kept: Member, gone: Member) -> Iterator[None]:
    """Goes around a merge, which gives `kept` the entries and matches of both."""
    both, now = {kept.pk, gone.pk}, places.after(club.today)
    highest = {}
    for ladder in Ladder.objects.filter(ranked_by=Ladder.RankedBy.POSITION):
        held = filter(None, map(positions.before(ladder, now).of, both))
        highest[ladder] = min(held, default=OFF)
        _join_absences(ladder, both)
    yield
    for each, position in highest.items():
        with writing.ladder(each) as ladder:
            ledger.rerate(ladder)
            if position and positions.before(ladder, now).of(kept.pk) != position:
                place = ladder.next_place(club.today)
                ladder.position_entries.create(
                    kind=Kind.MERGE.value, place=place, member=kept, position=position
                )
                ledger.rerate(ladder, place)
    services.follow_membership(kept)


def _join_absences(ladder: Ladder, both: set[int]) -> None:
    """One name's leaving neither ends the other's position nor keeps it from playing."""
    for leaving in ladder.position_entries.filter(member__in=both, kind=Kind.LEAVE):
        (other,) = both - {leaving.member_id}
        if positions.before(ladder, leaving.place).of(other):
            leaving.delete()
        else:
            leaving.kind = Kind.MERGE.value
            leaving.save()
