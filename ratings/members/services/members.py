"""Adding members, changing them, and their leaving."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model, ProtectedError
from django.utils.translation import gettext as _

from ratings import names
from ratings.club.services import set_groups
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.members import audit
from ratings.models import (
    AuditEntry,
    FormerName,
    Group,
    ImportedMember,
    Member,
    RatingSnapshot,
    Standing,
)
from ratings.positions import services as positions

OWN_SETTINGS = {"email", "phone", "contact_for", "wants_email", "is_private", "password"}


def add(name: str, by: Actor, **fields: Any) -> Member:
    actors.require_admin(by)
    with writing.club() as club:
        member = Member(joined_on=club.today, **fields)
        _set_name(member, name)
        member.save()
        if actors.member_of(by):
            audit.ADDED.log(by, member=member.pk)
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
            _set_name(member, name)
            audit.RENAMED.log(by, member=member.pk)
        if fields.get("role", member.role) != member.role:
            _check_not_last_admin(member)
            audit.ROLE_CHANGED.log(by, member=member.pk, role=fields["role"])
            # A link that was handed to a member must not gain the rights of their new role.
            member.links.all().delete()
        if fields.get("email", member.email) != member.email:
            # Undoing an import takes away only an address that it gave.
            ImportedMember.objects.filter(member=member).update(gave_email=False)
            audit.EMAIL_CHANGED.log(by, member=member.pk)
        if fields.get("phone", member.phone) != member.phone:
            ImportedMember.objects.filter(member=member).update(gave_phone=False)
            audit.PHONE_CHANGED.log(by, member=member.pk)
        if fields.get("is_private", member.is_private) != member.is_private:
            action = audit.MADE_PRIVATE if fields["is_private"] else audit.MADE_PUBLIC
            action.log(by, member=member.pk)
        for field, value in fields.items():
            setattr(member, field, value)
        member.save()
        if groups is not None:
            set_groups(member, groups, by)
        return member


def leave(member: Member, by: Actor) -> None:
    """Takes a member off the ladders and closes their account. Their games stay."""
    actors.require_self_or_admin(by, member)
    with writing.club() as club:
        member = fresh(member)
        if member.left_on:
            return
        _check_not_last_admin(member)
        member.left_on, member.role = club.today, Member.Role.MEMBER
        member.set_unusable_password()  # which ends every session
        member.contact_for = ""  # If they come back, they are asked again.
        member.save()
        member.absences.all().delete()
        member.links.all().delete()
        audit.LEFT.log(by, member=member.pk)


def come_back(member: Member, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        member = fresh(member)
        if member.left_on:
            member.left_on = None
            member.save()
            audit.CAME_BACK.log(by, member=member.pk)


def delete(member: Member, by: Actor) -> None:
    """For someone added by mistake, of whom the ledger holds nothing but a seed."""
    actors.require_admin(by)
    with writing.club():
        member = fresh(member)
        _check_not_last_admin(member)
        for start in member.starting_points.select_related("ladder"):
            ladders.set_start(start.ladder, member.pk, None, by=by)
        has_history = Refused(
            _("%(name)s has results. Mark them as left, or erase them, instead.") % {"name": member}
        )
        if any(each.objects.filter(member=member).exists() for each in (RatingSnapshot, Standing)):
            raise has_history
        positions.forget_members([member.pk])
        audit.DELETED.log(by, member=member.pk)
        AuditEntry.objects.keep_names(Member.objects.filter(pk=member.pk))
        try:
            member.delete()
        except ProtectedError:
            raise has_history from None


def fresh(member: Member) -> Member:
    """The member as they are now, for a service that holds the lock."""
    found = Member.objects.filter(pk=member.pk, is_erased=False).first()
    if found is None:
        raise Refused(_("This member has been erased or merged with another."))
    return found


def _set_name(member: Member, name: str) -> None:
    name = names.shown(name)
    other = Member.objects.named(name)
    if other and other.pk != member.pk:
        raise Refused(
            _("%(name)s is already a member. Add an initial to tell the two apart.")
            % {"name": other}
        )
    member.name, member.key, member.is_numbered = name, names.key(name), False


def _check_not_last_admin(member: Member) -> None:
    if member.is_admin and not Member.objects.admins().exclude(pk=member.pk).exists():
        raise Refused(
            _("%(name)s is the only admin. Make someone else an admin first.") % {"name": member}
        )


def references() -> list[tuple[type[Model], str]]:
    """Each column of the club's tables that points at a member."""
    tables = Member._meta.app_config.get_models(include_auto_created=True)
    return [
        (table, field.name)
        for table in tables
        for field in table._meta.fields
        if field.related_model is Member
    ]
