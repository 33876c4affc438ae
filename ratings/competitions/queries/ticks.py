"""The sets of members that the organiser can tick at once."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from ratings.ledger.roster import Roster
from ratings.models import Board, Event
from ratings.models.events import BOARD_SEATS


class Tick(NamedTuple):
    label: str
    members: set[int]


def ticks(event: Event, people: Roster, most: int) -> dict[str, Tick]:
    """By a code for the form. Only current members are in them, and none has more than `most`."""
    current = {person.id for person in people.current}
    sets = {"all": Tick(_("Tick all"), current)}
    if last := _last_time(event):
        seats = Board.objects.filter(round__event=last).values_list(*BOARD_SEATS)
        played = current.intersection(player for each in seats for player in each)
        sets["last"] = Tick(_("Same as last time: %(event)s") % {"event": last}, played)
    for pk, group in people.groups.items():
        sets[f"group-{pk}"] = Tick(group.name, people.in_group.get(pk, set()) & current)
    return {code: each for code, each in sets.items() if 0 < len(each.members) <= most}


def _last_time(event: Event) -> Event | None:
    """The ladder's latest other event that was paired: of this name, or else of this system."""
    earlier = event.ladder.events.exclude(pk=event.pk).filter(rounds__number=1)
    likelier = earlier.alias(
        is_namesake=Q(name__iexact=event.name), is_alike=Q(system=event.system)
    )
    return likelier.order_by("-is_namesake", "-is_alike", "-day", "-pk").first()
