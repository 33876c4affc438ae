"""Adding members, changing them, and their leaving."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model, ProtectedError

from ratings import names
from ratings.club.services import set_groups
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.models import (
    AuditEntry,
    FormerName,
    Group,
    ImportedMember,
    Member,
    RatingSnapshot,
    Standing,
)

OWN_SETTINGS = {"email", "wants_email", "is_private", "password"}


def add(name: str, by: Actor, **fields: Any) -> Member:
    actors.require_admin(by)
    with writing.club() as club:
        member = Member(joined_on=club.today, **fields)
        _name(member, name)
        member.save()
        if actors.member_of(by):
            writing.record("Added the member.", by, member=member.pk)
        return member


def update(
    member: Member,
    by: Actor,
    *,
    name: str | None = None,
    groups: Iterable[Group] | None = None,
    **fields: Any,
) -> Member:
    if name is None and groups is None and fields.keys() <= OWN_SETTINGS:
        actors.require_self_or_admin(by, member)
    else:
        actors.require_admin(by)
    with writing.club():
        member = fresh(member)
        if name is not None and name != member.name:
            FormerName.keep(member, member.name)
            _name(member, name)
            writing.record("Changed the name.", by, member=member.pk)
        if fields.get("role", member.role) != member.role:
            _check_not_last_admin(member)
            writing.record(f"Changed the role to {fields['role']}.", by, member=member.pk)
            # A link that was handed to a member must not come to open the admin.
            member.links.all().delete()
        if fields.get("email", member.email) != member.email:
            # Undoing an import takes away only an address that it gave.
            ImportedMember.objects.filter(member=member).update(gave_email=False)
            writing.record("Changed the email address.", by, member=member.pk)
        if fields.get("is_private", member.is_private) != member.is_private:
            now = "private" if fields["is_private"] else "no longer private"
            writing.record(f"Made the member {now}.", by, member=member.pk)
        for field, value in fields.items():
            setattr(member, field, value)
        member.save()
        if groups is not None:
            set_groups(member, groups, by)
        return member


def leave(member: Member, by: Actor) -> None:
    """Takes a member off the ladders and shuts their account. Their games stay."""
    actors.require_self_or_admin(by, member)
    with writing.club() as club:
        member = fresh(member)
        if member.left_on:
            return
        _check_not_last_admin(member)
        member.left_on, member.role = club.today, Member.Role.MEMBER
        member.set_unusable_password()  # which ends every session
        member.save()
        member.links.all().delete()
        writing.record("Left the club.", by, member=member.pk)


def come_back(member: Member, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        member = fresh(member)
        if member.left_on:
            member.left_on = None
            member.save()
            writing.record("Came back to the club.", by, member=member.pk)


def delete(member: Member, by: Actor) -> None:
    """For someone added by mistake, of whom the ledger holds nothing but a seed."""
    actors.require_admin(by)
    with writing.club():
        member = fresh(member)
        _check_not_last_admin(member)
        for start in member.starting_points.select_related("ladder"):
            ladders.set_start(start.ladder, member.pk, None, by=by)
        has_history = Refused(f"{member} has results. Mark them as left, or erase them, instead.")
        if any(each.objects.filter(member=member).exists() for each in (RatingSnapshot, Standing)):
            raise has_history
        writing.record("Deleted the member.", by, member=member.pk)
        AuditEntry.objects.keep_names(Member.objects.filter(pk=member.pk))
        try:
            member.delete()
        except ProtectedError:
            raise has_history from None


def fresh(member: Member) -> Member:
    """The member as they are now, for a service that holds the lock."""
    found = Member.objects.filter(pk=member.pk, is_erased=False).first()
    if found is None:
        raise Refused("This member has been erased or merged with another.")
    return found


def _name(member: Member, name: str) -> None:
    name = names.shown(name)
    other = Member.objects.named(name)
    if other and other.pk != member.pk:
        raise Refused(f"{other} is already a member. Add an initial to tell the two apart.")
    member.name, member.key, member.is_numbered = name, names.key(name), False


def _check_not_last_admin(member: Member) -> None:
    if member.is_admin and not Member.objects.admins().exclude(pk=member.pk).exists():
        raise Refused(f"{member} is the only admin. Make someone else an admin first.")


def references() -> list[tuple[type[Model], str]]:
    """Each column of the club's tables that points at a member."""
    tables = Member._meta.app_config.get_models(include_auto_created=True)
    return [
        (table, field.name)
        for table in tables
        for field in table._meta.fields
        if field.related_model is Member
    ]
