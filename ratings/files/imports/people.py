"""Who each name in a file is."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from ratings import names
from ratings.errors import Refused
from ratings.figures import count
from ratings.files.imports import spellings
from ratings.files.imports.options import Summary, Twins
from ratings.models import Alias, FormerName, Import, ImportedMember, Member

MAX_NAMES_TOLD = 50


class People:
    """Someone who is no member yet has a negative id, until `enrol` adds them."""

    def __init__(self, in_file: Iterable[str], same: Mapping[str, str]) -> None:
        rows = list(Member.objects.values_list("pk", "name", "key", "is_erased"))
        self.names = {pk: name for pk, name, *_ in rows}
        self.erased = {pk for pk, *_, is_erased in rows if is_erased}
        self._old_members = [name for _, name, _, is_erased in rows if not is_erased]
        aliases = Alias.objects.values_list("member", "name", "key")
        called = [*aliases, *(row[:3] for row in rows)]
        self._by_key = {key: pk for pk, _, key in called}
        self._by_spelling = {name: pk for pk, name, _ in called}
        self._former = dict(FormerName.objects.order_by("pk").values_list("digest", "member"))

        self.ids: dict[str, int] = {}
        self.earlier_ids: dict[str, int] = {}  # where a name has passed to somebody else
        self.once_called: dict[str, str] = {}  # each with the spelling to show
        self.garbled: dict[int, str] = {}  # members with a misread name, and how it should read
        self._strangers: list[str] = []
        self._aliases: list[str] = []
        self._turned: list[str] = []
        self._twins: dict[frozenset[int], Twins] = {}
        for name in in_file:
            key = names.key(name)
            self.ids[name] = self._by_key[key] = self._identify(name, self._by_key.get(key))
        self._join(same)

    def _identify(self, name: str, now: int | None) -> int:
        once, other_way = self._once_called(name), spellings.turned(name)
        turned = max(0, self._by_key.get(names.key(other_way), 0)) if other_way else 0
        misread = spellings.garbled(name) if self._by_spelling else []
        garbled = next(filter(None, map(self._by_spelling.get, misread)), None)
        once = once or garbled or next(filter(None, map(self._once_called, misread)), None)
        if now:
            if once and once != now:
                self.earlier_ids[name] = once
            if (twin := garbled or turned) and twin != now and now > 0:
                both = f"“{self.names[now]}” and “{self.names[twin]}” are both members."
                self._twins[frozenset((now, twin))] = Twins((now, twin), both)
            return now
        if once and self.names[once] in misread:
            self.garbled[once] = names.shown(name)
            return once
        if turned and not once:
            self._turned.append(name)
            return turned
        if former := once or (self._once_called(other_way) if other_way else None):
            self.once_called[name] = name if once else other_way
            return former
        self._strangers.append(name)
        self.names[-len(self._strangers)] = name
        return -len(self._strangers)

    def _once_called(self, name: str) -> int | None:
        digests = FormerName.digests_of(name) if self._former else ()
        return next(filter(None, map(self._former.get, digests)), None)

    def _join(self, same: Mapping[str, str]) -> None:
        strangers = {names.key(name): name for name in self._strangers}
        for written, meant in same.items():
            if names.key(written) not in self._by_key:
                raise Refused(f"“{written}” is not a name in the file.")
            if (target := self._by_key.get(names.key(meant))) is None:
                raise Refused(f"“{meant}” is neither a member nor a name in the file.")
            source = self._by_key[names.key(written)]
            if source == target:
                continue
            if source > 0:
                raise Refused(f"“{written}” is already a member. Merge the two members instead.")
            self._aliases.append(self.names[source])
            for name in strangers.values():
                if self.ids[name] == source:
                    self.ids[name] = self._by_key[names.key(name)] = target

    def enrol(self, wanted: Collection[int], today: date, summary: Summary) -> dict[int, int]:
        """Adds the wanted people who are new, and returns the real id of each wanted one."""
        new = sorted((each for each in wanted if each < 0), reverse=True)
        added = Member.objects.bulk_create(
            Member(name=name, key=names.key(name), joined_on=today)
            for name in (names.shown(self.names[each]) for each in new)
        )
        summary.new_members = [member.name for member in added]
        real = {each: each for each in wanted}
        return real | {each: member.pk for each, member in zip(new, added, strict=True)}

    def entries(self, imported: Import, real: Mapping[int, int]) -> dict[int, ImportedMember]:
        """An unsaved entry for each enrolled member. Their other spellings are saved here."""
        for name in self._aliases:
            if member := real.get(self.ids[name]):
                alias = Alias.objects.create(member_id=member, name=name, key=names.key(name))
                imported.people.create(member_id=member, alias=alias)
        return {
            member: ImportedMember(imported=imported, member_id=member, is_new=each < 0)
            for each, member in real.items()
        }

    @property
    def with_new_spellings(self) -> set[int]:
        return {self.ids[name] for name in self._aliases}

    def tell(self, summary: Summary, corrected: Collection[int] = ()) -> None:
        summary.strangers, summary.old_members = self._strangers, self._old_members
        summary.twins = list(self._twins.values())[:MAX_NAMES_TOLD]
        still_garbled = self.garbled.keys() - corrected
        misread = [name for name, member in self.ids.items() if member in still_garbled]
        taken = [*self._aliases, *self.once_called, *misread, *self._turned]
        for name in taken[:MAX_NAMES_TOLD]:
            member = self.ids[name]
            who = "an erased member" if member in self.erased else self.names[member]
            note = f"“{self.once_called.get(name, name)}” is taken to be {who}"
            if name in self.once_called:
                note += ", who once had that name. If it is somebody new, add that member first"
            summary.notes.append(f"{note}.")
        if more := len(taken[MAX_NAMES_TOLD:]):
            summary.notes.append(f"And likewise {count(more, 'more name')}.")
