"""The club's settings and its groups."""

from collections.abc import Iterable, Mapping

from ratings.club import audit
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.ledger.audit import change_settings
from ratings.models import Group, Member


def update(changes: Mapping[str, object], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club() as club:
        change_settings(club, changes, by)


def save_group(group: Group, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        before = Group.objects.filter(pk=group.pk).first()
        group.save()
        if before is None:
            audit.GROUP_ADDED.log(by, group=group.name)
        elif before.name != group.name:
            audit.GROUP_RENAMED.log(by, before=before.name, after=group.name)
        if group.is_private != bool(before and before.is_private):
            action = audit.GROUP_MADE_PRIVATE if group.is_private else audit.GROUP_MADE_PUBLIC
            action.log(by, group=group.name)


def add_to_group(group: Group, members: Iterable[Member], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        inside = set(group.members.values_list("pk", flat=True))
        new = [member for member in members if member.pk not in inside]
        group.members.add(*new)
        for member in new:
            audit.ADDED_TO_GROUP.log(by, group=group.name, member=member.pk)


def set_groups(member: Member, groups: Iterable[Group], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        wanted = list(groups)
        for group in member.groups.exclude(pk__in=[each.pk for each in wanted]):
            member.groups.remove(group)
            audit.REMOVED_FROM_GROUP.log(by, group=group.name, member=member.pk)
        for group in wanted:
            add_to_group(group, [member], by)


def delete_group(group: Group, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        if group.is_private:  # Tidying up groups must not show a junior's name to the world.
            group.members.update(is_private=True)
        action = audit.PRIVATE_GROUP_DELETED if group.is_private else audit.GROUP_DELETED
        action.log(by, group=group.name)
        group.delete()
