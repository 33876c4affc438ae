"""The members' names, as one audience may see them.

Pages take every name from here, so a visitor's roster simply holds no private one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from ratings import names
from ratings.ledger.cache import cached
from ratings.models import Club, Group, Member
from ratings.models.members import erased_name


class Person(NamedTuple):
    id: int
    name: str
    key: str = ""
    left_on: date | None = None
    hidden: bool = False
    is_numbered: bool = False
    is_erased: bool = False


class Roster(dict[int, Person]):
    def __init__(self, *, for_visitor: bool) -> None:
        self.for_visitor = for_visitor
        self.groups: dict[int, Group] = {}
        self.in_group: dict[int, set[int]] = defaultdict(set)

    def __missing__(self, member: int) -> Person:
        # Someone who was added while this page was being made.
        return Person(member, _("New member"), hidden=True)

    def names(self, members: Iterable[int]) -> str:
        return " & ".join(self[member].name for member in members)

    def first_name(self, member: int) -> str:
        """Or the whole name, where another member shares it, or as in "Smith, John"."""
        person = self[member]
        first = person.name.split(" ")[0]
        is_clear = len(first) >= 3 and first.isalpha() and self._first_names[first] == 1
        return first if is_clear and not (person.hidden or person.is_erased) else person.name

    @cached_property
    def _first_names(self) -> Counter[str]:
        return Counter(person.name.split(" ")[0] for person in self.values())

    def search(self, text: str) -> set[int]:
        words = [word for word in map(names.search_key, text.split()[:10]) if word]
        found = self._search_keys if words else []
        for word in words:
            found = [each for each in found if word in each[0]]
        return {member for _key, member in found}

    @cached_property
    def current(self) -> list[Person]:
        """Those who can be picked for a game, by name."""
        return [person for person in self.values() if not (person.left_on or person.hidden)]

    @cached_property
    def departed(self) -> dict[int, date]:
        return {person.id: person.left_on for person in self.values() if person.left_on}

    @cached_property
    def namesakes(self) -> list[tuple[Person, Person]]:
        """Pairs such as "Ann Lee" and "Ann Lee (2)", where an upgrade added the number."""
        numbered = [person for person in self.values() if person.is_numbered]
        by_key = {person.key: person for person in self.values() if numbered and person.key}
        pairs = ((by_key.get(names.key(each.name.rpartition(" (")[0])), each) for each in numbered)
        return [(first, second) for first, second in pairs if first]

    @cached_property
    def _search_keys(self) -> list[tuple[str, int]]:
        return [
            (person.key if person.key.isascii() else names.search_key(person.key), person.id)
            for person in self.values()
        ]

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def __eq__(self, other: object) -> bool:
        # One roster stands for one revision and audience, which makes it a cache key.
        return self is other


def roster(club: Club, *, for_visitor: bool = False) -> Roster:
    return _roster(club, for_visitor)


@cached
def _roster(club: Club, for_visitor: bool) -> Roster:
    people = Roster(for_visitor=for_visitor)
    columns = "pk", "name", "key", "left_on", "is_numbered", "is_erased", "is_private"
    rows = list(Member.objects.values_list(*columns))
    memberships = list(Member.groups.through.objects.values_list("member", "group"))
    people.groups = {
        group.pk: group for group in Group.objects.all() if not (for_visitor and group.is_private)
    }
    hidden = {pk for pk, *_rest, is_private in rows if for_visitor and is_private}
    hidden.update(member for member, group in memberships if group not in people.groups)
    private_name = _("Private member")
    for pk, name, key, left_on, is_numbered, is_erased, _is_private in rows:
        if pk in hidden:
            people[pk] = Person(pk, private_name, "", left_on, hidden=True)
        elif is_erased:
            shown = erased_name(name)
            people[pk] = Person(pk, shown, names.key(shown), left_on, is_erased=True)
        else:
            people[pk] = Person(pk, name, key, left_on, is_numbered=is_numbered)
    for member, group in memberships:
        if member not in hidden:
            people.in_group[group].add(member)
    return people
