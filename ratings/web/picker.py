"""Choosing members: a few likely ones to tap, and a search for all the others."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger.roster import Person, Roster
from ratings.web.ids import id_or_none

OFFERED = 8
MAX_TICKED = 100

# A game's seats as the address and the forms name them, in the order of `Match.seats`.
SEATS = ("player", "opponent", "partner", "opponent2")


class Picker(NamedTuple):
    name: str
    chosen: Person | None
    search: str
    offered: list[Person]
    has_more: bool


class Lineup(NamedTuple):
    """One list for several players, with a box for each group that they can be in."""

    ticked: dict[str, list[int]]  # by the name of the group's boxes
    search: str
    offered: list[Person]
    has_more: bool
    name: str = "lineup"


def picker(
    name: str,
    data: Mapping[str, Any],
    people: Roster,
    likely: Iterable[int],
    without: int | None = None,
) -> Picker:
    search = _search(name, data)
    offered, has_more = _offer(search, people, likely, without, OFFERED)
    chosen = _chosen(str(data.get(name) or ""), people)
    if chosen and chosen not in offered:
        offered.insert(0, chosen)
    return Picker(name, chosen, search, offered, has_more)


def lineup(
    groups: Mapping[str, Iterable[object]],
    data: Mapping[str, Any],
    people: Roster,
    likely: Iterable[int],
    without: int | None = None,
    most: int = OFFERED,
) -> Lineup:
    """`groups` has the ids that were sent for each. They come first, and keep their order."""
    ticked = {}
    for name, sent in groups.items():
        found = (_chosen(str(each), people) for each in islice(sent, MAX_TICKED))
        ticked[name] = list(dict.fromkeys(each.id for each in found if each and each.id != without))
    search = _search("lineup", data)
    offered, has_more = _offer(search, people, likely, without, most)
    first = (people[each] for each in chain(*ticked.values()))
    return Lineup(ticked, search, list(dict.fromkeys(chain(first, offered))), has_more)


def sides(sent: QueryDict) -> dict[str, list[str]]:
    """A lineup's groups for a game, from its own boxes or from an address that names each seat."""
    player, opponent, partner, opponent2 = (
        [each for each in sent.getlist(seat) if each] for seat in SEATS
    )
    return {"partner": player + partner, "opponent": opponent + opponent2}


def seated(groups: Mapping[str, Sequence[object]], me: int | None = None) -> dict[str, object]:
    """`sides` by seat, with `me` as the player. It refuses any but two a side."""
    own = [me, *(each for each in groups["partner"] if str(each) != str(me))] if me else None
    own, other = own or [*groups["partner"]], groups["opponent"]
    if (len(own), len(other)) != (2, 2):
        raise Refused(
            _("Choose one partner and two opponents.") if me else _("Choose two players a side.")
        )
    return dict(zip(SEATS, (own[0], other[0], own[1], other[1]), strict=True))


def _search(name: str, data: Mapping[str, Any]) -> str:
    return str(data.get(f"{name}_search", "")).strip()[:100]


def _offer(
    search: str, people: Roster, likely: Iterable[int], without: int | None, most: int
) -> tuple[list[Person], bool]:
    """Whom to list, and whether there are more."""
    if search:
        found = people.search(search)
        candidates: Iterable[int] = chain(
            (each for each in likely if each in found),
            (person.id for person in people.current if person.id in found),
        )
    else:
        candidates = chain(likely, (person.id for person in islice(people.current, 2 * most + 2)))
    ids = [
        each for each in dict.fromkeys(candidates) if each != without and _can_play(people[each])
    ]
    return [people[each] for each in ids[:most]], len(ids) > most


def _chosen(text: str, people: Roster) -> Person | None:
    member = id_or_none(text)
    return people[member] if member is not None and _can_play(people[member]) else None


def _can_play(person: Person) -> bool:
    return not (person.hidden or person.left_on)
