"""Putting a knock-out's players into sides, and the sides in order."""

from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from random import SystemRandom
from statistics import fmean

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger.roster import Roster

MAX_SIDES = 128


class Seeding(StrEnum):
    RATING = "rating"
    LOT = "lot"
    HAND = "hand"


def seeded(
    ratings: Mapping[int, float],
    numbers: Mapping[int, int],
    seeding: Seeding,
    people: Roster,
    *,
    doubles: bool,
) -> list[tuple[int, ...]]:
    """Partners share a number. By hand, the numbers are the order, and the rest go by rating."""
    if numbers and not doubles and seeding != Seeding.HAND:
        raise Refused(_("Numbers are for seeding by hand. Choose that, or empty them."))
    numbered = defaultdict(list)
    for player in sorted(ratings.keys() & numbers.keys()):
        numbered[numbers[player]].append(player)
    sides = [tuple(numbered[number]) for number in sorted(numbered)]
    sides += [(player,) for player in sorted(ratings.keys() - numbers.keys())]
    _check(sides, people, doubles=doubles)
    if seeding == Seeding.LOT:
        return SystemRandom().sample(sides, len(sides))
    fixed = len(numbered) if seeding == Seeding.HAND else 0
    return sides[:fixed] + sorted(sides[fixed:], key=lambda side: -fmean(ratings[p] for p in side))


def _check(sides: list[tuple[int, ...]], people: Roster, *, doubles: bool) -> None:
    for side in sides:
        if len(side) > 1 + doubles:
            raise Refused(_("%(names)s have the same number.") % {"names": people.names(side)})
        if len(side) < 1 + doubles:
            raise Refused(
                _("%(name)s has no partner. Give partners the same number.")
                % {"name": people.names(side)}
            )
    if not 2 <= len(sides) <= MAX_SIDES:
        raise Refused(
            _("A knock-out takes from 2 to %(most)d players or pairs, and this one has %(count)d.")
            % {"most": MAX_SIDES, "count": len(sides)}
        )
