"""Who asks a service for a change. Every service takes one as `by`, and refuses the wrong one."""

from enum import Enum

from django.utils.translation import gettext as _

from ratings.errors import NotAllowed
from ratings.models import Member


class Machine(Enum):
    HOST = "host"  # a command on the server, or the site acting by the club's own settings
    SCREEN = "screen"  # whoever stands at the clubhouse screen


HOST, SCREEN = Machine.HOST, Machine.SCREEN

Actor = Member | Machine


def member_of(by: Actor) -> Member | None:
    return by if isinstance(by, Member) else None


def is_admin(by: Actor) -> bool:
    return by.is_admin if isinstance(by, Member) else by is HOST


def require_admin(by: Actor) -> None:
    if not is_admin(by):
        raise NotAllowed(_("Only an admin can do that."))


def require_confirmer(by: Actor) -> None:
    if not (by.is_staff if isinstance(by, Member) else by is HOST):
        raise NotAllowed(_("Only someone who confirms results can do that."))


def require_self_or_admin(by: Actor, member: Member) -> None:
    if not (isinstance(by, Member) and by.is_active and by.pk == member.pk):
        require_admin(by)


def require_member(by: Actor) -> Member:
    if not (isinstance(by, Member) and by.is_active):
        raise NotAllowed(_("Only a member of the club can do that."))
    return by
