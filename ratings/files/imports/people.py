"""Who each name in a file is."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings import names
from ratings.errors import Refused
from ratings.files.imports import spellings
from ratings.files.imports.options import Duplicates, Summary
from ratings.models import Alias, FormerName, Import, ImportedMember, Member
from ratings.models.members import erased_name

MAX_NAMES_LISTED = 50


class People:
    """Someone who is no member yet has a negative id, until `enrol` adds them."""

    def __init__(self, in_file: Iterable[str], same: Mapping[str, str]) -> None:
        rows = list(Member.objects.values_list("pk", "name", "key", "is_erased"))
        self.names = {
            pk: erased_name(name) if is_erased else name for pk, name, _key, is_erased in rows
        }
        self.erased = {pk for pk, *_rest, is_erased in rows if is_erased}
        self._old_members = [name for _pk, name, _key, is_erased in rows if not is_erased]
        aliases = Alias.objects.values_list("member", "name", "key")
        called = [*aliases, *(row[:3] for row in rows)]
        self._by_key = {key: pk for pk, _name, key in called}
        self._by_spelling = {name: pk for pk, name, _key in called}
        self._former = dict(FormerName.objects.order_by("pk").values_list("digest", "member"))

        self.ids: dict[str, int] = {}
        self.earlier_ids: dict[str, int] = {}  # where a name has passed to somebody else
        self.once_called: dict[str, str] = {}  # each with the spelling to show
        self.garbled: dict[int, str] = {}  # members with a misread name, and how it should read
        self._unknown_names: list[str] = []
        self._aliases: list[str] = []
        self._turned: list[str] = []
        self._duplicates: dict[frozenset[int], Duplicates] = {}
        for name in in_file:
            key = names.key(name)
            self.ids[name] = self._by_key[key] = self._identify(name, self._by_key.get(key))
        self._join(same)

    def _identify(self, name: str, now: int | None) -> int:
        """`now` is whoever has that name today, and `once` whoever had it before."""
        once, other_way = self._once_called(name), spellings.turned(name)
        turned = max(0, self._by_key.get(names.key(other_way), 0)) if other_way else 0
        misread = spellings.garbled(name) if self._by_spelling else []
        garbled = next(filter(None, map(self._by_spelling.get, misread)), None)
        once = once or garbled or next(filter(None, map(self._once_called, misread)), None)
        if now:
            if once and once != now:
                self.earlier_ids[name] = once
            if (duplicate := garbled or turned) and duplicate != now and now > 0:
                both = _("“%(one)s” and “%(other)s” are both members.") % {
                    "one": self.names[now],
                    "other": self.names[duplicate],
                }
                self._duplicates[frozenset((now, duplicate))] = Duplicates((now, duplicate), both)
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
        self._unknown_names.append(name)
        self.names[-len(self._unknown_names)] = name
        return -len(self._unknown_names)

    def _once_called(self, name: str) -> int | None:
        digests = FormerName.digests_of(name) if self._former else ()
        return next(filter(None, map(self._former.get, digests)), None)

    def _join(self, same: Mapping[str, str]) -> None:
        unknown = {names.key(name): name for name in self._unknown_names}
        for written, meant in same.items():
            if names.key(written) not in self._by_key:
                raise Refused(_("“%(name)s” is not a name in the file.") % {"name": written})
            if (target := self._by_key.get(names.key(meant))) is None:
                raise Refused(
                    _("“%(name)s” is neither a member nor a name in the file.") % {"name": meant}
                )
            source = self._by_key[names.key(written)]
            if source == target:
                continue
            if source > 0:
                raise Refused(
                    _("“%(name)s” is already a member. Merge the two members instead.")
                    % {"name": written}
                )
            self._aliases.append(self.names[source])
            for name in unknown.values():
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
        summary.unknown_names, summary.old_members = self._unknown_names, self._old_members
        summary.duplicates = list(self._duplicates.values())[:MAX_NAMES_LISTED]
        still_garbled = self.garbled.keys() - corrected
        misread = [name for name, member in self.ids.items() if member in still_garbled]
        taken = [*self._aliases, *self.once_called, *misread, *self._turned]
        summary.notes += map(self._taken_to_be, taken[:MAX_NAMES_LISTED])
        more = len(taken[MAX_NAMES_LISTED:])
        summary.note_count(
            more,
            ngettext(
                "And likewise %(count)s more name.", "And likewise %(count)s more names.", more
            ),
        )

    def _taken_to_be(self, name: str) -> str:
        member = self.ids[name]
        if name in self.once_called and member in self.erased:
            note = _(
                "“%(name)s” is taken to be an erased member, who once had that name. "
                "If it is somebody new, add that member first."
            )
        elif name in self.once_called:
            note = _(
                "“%(name)s” is taken to be %(member)s, who once had that name. "
                "If it is somebody new, add that member first."
            )
        elif member in self.erased:
            note = _("“%(name)s” is taken to be an erased member.")
        else:
            note = _("“%(name)s” is taken to be %(member)s.")
        return note % {"name": self.once_called.get(name, name), "member": self.names[member]}
