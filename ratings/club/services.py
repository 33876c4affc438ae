"""The club's settings and its groups."""

from collections.abc import Iterable, Mapping

from ratings.ledger import actors, audit, writing
from ratings.ledger.actors import Actor
from ratings.models import Group, Member


def update(changes: Mapping[str, object], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club() as club:
        audit.change_settings(club, changes, by)


def save_group(group: Group, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        before = Group.objects.filter(pk=group.pk).first()
        group.save()
        if before is None:
            writing.record(f"Added the group “{group}”.", by)
        elif before.name != group.name:
            writing.record(f"Renamed the group “{before}” to “{group}”.", by)
        if group.is_private != bool(before and before.is_private):
            now = "private" if group.is_private else "no longer private"
            writing.record(f"Made the group “{group}” {now}.", by)


def add_to_group(group: Group, members: Iterable[Member], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        inside = set(group.members.values_list("pk", flat=True))
        new = [member for member in members if member.pk not in inside]
        group.members.add(*new)
        for member in new:
            writing.record(f"Added to the group “{group}”.", by, member=member.pk)


def set_groups(member: Member, groups: Iterable[Group], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        wanted = list(groups)
        for group in member.groups.exclude(pk__in=[each.pk for each in wanted]):
            member.groups.remove(group)
            writing.record(f"Taken out of the group “{group}”.", by, member=member.pk)
        for group in wanted:
            add_to_group(group, [member], by)


def delete_group(group: Group, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        kept = ""
        if group.is_private:  # Tidying up groups must not show a junior's name to the world.
            group.members.update(is_private=True)
            kept = " Its members stay private."
        writing.record(f"Deleted the group “{group}”.{kept}", by)
        group.delete()
