"""The club's settings and its groups."""

from collections.abc import Iterable, Mapping

from ratings.models import Group, Member
from ratings.services import actors, writing
from ratings.services.actors import Actor


def update(changes: Mapping[str, object], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club() as club:
        writing.change(club, changes, by)


def save_group(group: Group, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        group.save()


def add_to_group(group: Group, members: Iterable[Member], by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        group.members.add(*members)


def delete_group(group: Group, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        if group.is_private:  # Tidying up groups must not show a junior's name to the world.
            group.members.update(is_private=True)
        group.delete()
