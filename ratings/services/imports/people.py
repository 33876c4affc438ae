"""Who each name in a file is."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from ratings import names
from ratings.errors import Refused
from ratings.models import Alias, FormerName, Import, ImportedMember, Member
from ratings.services.imports.order import Summary


class People:
    """Someone who is no member yet has a negative id, until `enrol` adds them."""

    def __init__(self, in_file: Iterable[str], same: Mapping[str, str]) -> None:
        rows = list(Member.objects.values_list("pk", "name", "key", "is_erased"))
        self.names = {pk: name for pk, name, *_ in rows}
        self.erased = {pk for pk, *_, is_erased in rows if is_erased}
        self._old_members = [name for _, name, _, is_erased in rows if not is_erased]
        self._by_key = dict(Alias.objects.values_list("key", "member"))
        self._by_key.update((key, pk) for pk, _, key, _ in rows)
        former = dict(FormerName.objects.order_by("pk").values_list("digest", "member"))

        self.ids: dict[str, int] = {}
        self.earlier_ids: dict[str, int] = {}  # where a name has passed to somebody else
        self._strangers: list[str] = []
        self.once_called: list[str] = []
        self._aliases: list[str] = []
        for name in in_file:
            key = names.key(name)
            now, once = self._by_key.get(key), former and former.get(FormerName.digest_of(name))
            if now and once and now != once:
                self.earlier_ids[name] = once
            elif once and not now:
                self.once_called.append(name)
            elif not now:
                self._strangers.append(name)
                now = -len(self._strangers)
                self.names[now] = name
            self.ids[name] = self._by_key[key] = now or once or 0
        self._join(same)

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
            Member(name=self.names[each], key=names.key(self.names[each]), joined_on=today)
            for each in new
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

    def tell(self, summary: Summary) -> None:
        summary.strangers, summary.old_members = self._strangers, self._old_members
        for name in (*self._aliases, *self.once_called):
            member = self.ids[name]
            who = "an erased member" if member in self.erased else self.names[member]
            note = f"“{name}” is taken to be {who}"
            if name in self.once_called:
                note += ", who once had that name. If it is somebody new, add that member first"
            summary.notes.append(f"{note}.")
