"""The groups, such as classes, that a list of members brings."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.errors import Refused
from ratings.files.formats.members import MemberRow
from ratings.files.imports.options import Summary
from ratings.models import Group, Import, ImportedMember, Member

MAX_NEW_GROUPS = 200

Membership = Member.groups.through


def missing(rows: Mapping[int, MemberRow]) -> dict[int, list[str]]:
    """For each member, the groups that they are not in yet."""
    stored = Membership.objects.values_list("member", "group__name")
    inside = {(member, name.casefold()) for member, name in stored}
    found = {
        member: [name for name in row.groups if (member, name.casefold()) not in inside]
        for member, row in rows.items()
    }
    return {member: names for member, names in found.items() if names}


def join(imported: Import, wanted: Mapping[int, list[str]], summary: Summary) -> None:
    """A group that it makes is private, since it may well be a class of children."""
    groups = {group.name.casefold(): group for group in Group.objects.all()}
    new: dict[str, Group] = {}
    for name in (name for names in wanted.values() for name in names):
        if name.casefold() not in groups:
            new.setdefault(name.casefold(), Group(name=name, is_private=True))
    if len(new) > MAX_NEW_GROUPS:
        why = _("A list can bring up to %(limit)d new groups. Is that column really the group?")
        raise Refused(why % {"limit": MAX_NEW_GROUPS})
    Group.objects.bulk_create(new.values())
    groups |= new
    pairs = [(member, name.casefold()) for member, names in wanted.items() for name in names]
    Membership.objects.bulk_create(
        Membership(member_id=member, group=groups[key]) for member, key in pairs
    )
    ImportedMember.objects.bulk_create(
        ImportedMember(imported=imported, member_id=each, group=groups[key], made_group=key in new)
        for each, key in pairs
    )
    summary.note_count(
        len(wanted),
        ngettext(
            "Put %(count)s member in a group.", "Put %(count)s members in groups.", len(wanted)
        ),
    )
    summary.note_count(
        len(new),
        ngettext(
            "Made %(count)s private group, whose names visitors do not see: %(names)s.",
            "Made %(count)s private groups, whose names visitors do not see: %(names)s.",
            len(new),
        ),
        names=", ".join(group.name for group in new.values()),
    )


def take_back(imported: Import) -> None:
    """A group that it made goes if that leaves it empty, or else with a later import's undo."""
    joined = imported.people.filter(member=OuterRef("member"), group=OuterRef("group"))
    Membership.objects.filter(Exists(joined)).delete()
    made = Group.objects.filter(pk__in=imported.people.filter(made_group=True).values("group"))
    ImportedMember.objects.filter(group__in=made).update(made_group=True)
    made.filter(members=None).delete()
