"""Who is away."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger.cache import cached
from ratings.ledger.roster import roster
from ratings.models import Absence, Club


@cached
def away_today(club: Club) -> frozenset[int]:
    now = Absence.objects.filter(first_day__lte=club.today, last_day__gte=club.today)
    return frozenset(now.values_list("member", flat=True))


def days_away(club: Club, members: Iterable[int]) -> list[Absence]:
    """Those that are not yet over, the earliest first."""
    return list(Absence.objects.filter(member__in=list(members), last_day__gte=club.today))


def check_here(club: Club, members: Iterable[int]) -> None:
    """It names no days, since those are for opponents only."""
    for member in members:
        if member in away_today(club):
            why = _("%(name)s is away, and cannot be challenged just now.")
            raise Refused(why % {"name": roster(club)[member].name})
