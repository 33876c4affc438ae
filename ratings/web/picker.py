"""Choosing a member: a few likely ones to tap, and a search for all the others."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from ratings.ledger.roster import Person, Roster
from ratings.web.ids import id_or_none

OFFERED = 8

# A game's seats as the address and the forms name them, in the order of `Match.seats`.
SEATS = ("player", "opponent", "partner", "opponent2")


class Picker(NamedTuple):
    name: str
    chosen: Person | None
    search: str
    offered: list[Person]
    has_more: bool


def picker(
    name: str,
    data: Mapping[str, Any],
    people: Roster,
    likely: Iterable[int],
    without: int | None = None,
) -> Picker:
    search = str(data.get(f"{name}_search", "")).strip()[:100]
    if search:
        found = people.search(search)
        candidates: Iterable[int] = chain(
            (each for each in likely if each in found),
            (person.id for person in people.current if person.id in found),
        )
    else:
        candidates = chain(
            likely, (person.id for person in islice(people.current, 2 * OFFERED + 2))
        )
    ids = [
        each for each in dict.fromkeys(candidates) if each != without and _can_play(people[each])
    ]
    offered = [people[each] for each in ids[:OFFERED]]
    chosen = _chosen(str(data.get(name) or ""), people)
    if chosen and chosen not in offered:
        offered.insert(0, chosen)
    return Picker(name, chosen, search, offered, len(ids) > OFFERED)


def _chosen(text: str, people: Roster) -> Person | None:
    member = id_or_none(text)
    return people[member] if member is not None and _can_play(people[member]) else None


def _can_play(person: Person) -> bool:
    return not (person.hidden or person.left_on)
