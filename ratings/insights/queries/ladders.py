"""The ladders that a member plays on."""

from collections.abc import Sequence

from django.db.models import Q

from ratings.ledger.cache import cached
from ratings.models import Club, Ladder, Standing


@cached
def ladders_of(club: Club, ladders: Sequence[Ladder], member: int) -> list[Ladder]:
    """Those where they have a rated game or a starting rating, in the club's order."""
    own = Standing.objects.filter(Q(games__gt=0) | Q(seeded=1), ladder__in=ladders, member=member)
    ids = set(own.values_list("ladder", flat=True))
    return [each for each in ladders if each.pk in ids]
