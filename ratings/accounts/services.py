"""Getting in without email: setting up, signing in by link, and asking to join."""

from datetime import timedelta
from typing import IO

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from django.utils.translation import gettext as _

from ratings import names
from ratings.accounts import audit
from ratings.backups import restoring
from ratings.elo.rules import Rules
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger import actors, writing
from ratings.ledger.actors import HOST, Actor
from ratings.members.services import members
from ratings.members.services.sign_in import SIGN_IN_LIFETIME
from ratings.models import JoinRequest, Ladder, Link, Member

JOIN_REQUEST_LIFETIME = timedelta(days=60)
MAX_JOIN_REQUESTS = 200


def set_up_link() -> Link | None:
    """The link that makes its holder the first admin, for as long as the club has none."""
    with writing.lock():
        if Member.objects.admins().exists():
            return None
        return Link.objects.get_or_create(kind=Link.Kind.SET_UP)[0]


def set_up(
    link: Link,
    *,
    club_name: str,
    time_zone: str,
    sport: str = "",
    doubles: bool = False,
    confirmation: str,
    rules: Rules,
    name: str,
    password: str,
) -> Member:
    with writing.club() as club:
        spend(link)
        if Member.objects.admins().exists():
            raise Refused(_("This club is already set up."))
        club.name, club.time_zone = club_name, time_zone
        club.save()
        imported = list(Ladder.objects.all())
        for ladder in imported:
            if sport and not ladder.sport:
                ladders.set_sport(ladder, sport, HOST)
            if ladder.confirmation != confirmation:
                ladders.update(ladder, {"confirmation": confirmation}, HOST)
        if not imported:
            # The name is the club's to change, so it is stored in the language of its founder.
            first = Ladder(name=_("Ladder"), slug=Ladder.FIRST_SLUG)
            first.doubles, first.confirmation = doubles, confirmation
            ladders.create(first, rules, by=HOST, sport=sport)
        # An import may have brought the admin in as a player.
        admin = Member.objects.named(name) or members.add(name, HOST)
        admin.role, admin.left_on = Member.Role.ADMIN, None
        admin.set_password(password)
        admin.save()
        audit.CLUB_SET_UP.log(admin, member=admin.pk)
        return admin


def club_link(kind: str, by: Actor) -> Link:
    """The club's one link of a kind that is shared and lasts until it is revoked."""
    actors.require_admin(by)
    with writing.lock():
        link, made = Link.objects.get_or_create(kind=kind)
        if made:
            audit.LINK_MADE.log(by, kind=link.kind)
        return link


def spend(link: Link) -> None:
    with writing.lock():
        if not Link.objects.live().filter(pk=link.pk).delete()[0]:
            raise Refused(_("This link has been used, or has expired. Ask an admin for a new one."))


def revoke(link: Link, by: Actor) -> None:
    actors.require_admin(by)
    with writing.lock():
        audit.LINK_REVOKED.log(by, kind=link.kind, member=link.member_id)
        Link.objects.filter(pk=link.pk).delete()


def ask_to_join(name: str, email: str) -> Link:
    with writing.lock():
        Link.objects.filter(expires_at__lte=timezone.now()).delete()
        if JoinRequest.objects.count() >= MAX_JOIN_REQUESTS:
            raise Refused(_("Too many requests are waiting. Speak to an admin of the club."))
        expires_at = timezone.now() + JOIN_REQUEST_LIFETIME
        link = Link.objects.create(kind=Link.Kind.SIGN_IN, expires_at=expires_at)
        JoinRequest.objects.create(name=names.shown(name), email=email, link=link)
        return link


def approve(request_id: int, by: Actor, as_member: int | None = None) -> Member:
    """Lets the person in: as the member given, as the one who has that name, or as a new one."""
    actors.require_admin(by)
    with writing.club():
        request = _waiting(request_id)
        member = (
            members.fresh(Member(pk=as_member)) if as_member else Member.objects.named(request.name)
        )
        if member is None:
            member = members.add(request.name, by, email=request.email)
        elif member.is_staff:
            raise Refused(
                _("%(name)s helps to run the club. Hand them a sign-in link in person.")
                % {"name": member}
            )
        else:
            members.come_back(member, by)
            members.update(member, by, email=member.email or request.email)
        Link.objects.filter(pk=request.link_id).update(
            member=member, expires_at=timezone.now() + SIGN_IN_LIFETIME
        )
        request.delete()
        audit.JOIN_APPROVED.log(by, member=member.pk)
        return member


def decline(request_id: int, by: Actor) -> None:
    actors.require_admin(by)
    with writing.lock():
        request = _waiting(request_id)
        Link.objects.filter(pk=request.link_id).update(kind=Link.Kind.DECLINED)
        request.delete()
        audit.JOIN_DECLINED.log(by)


def _waiting(request_id: int) -> JoinRequest:
    request = JoinRequest.objects.filter(pk=request_id).first()
    if request is None:
        raise Refused(_("This request has already been answered."))
    return request


def take_over(link: Link, file: IO[bytes], name: str, password: str) -> Member:
    """Restores for the holder of the set-up link, who becomes an admin of the restored club."""
    with restoring.checked(file) as backup, writing.lock():
        spend(link)
        if Member.objects.admins().exists():
            raise Refused(_("This club is already set up."))
        restoring.restore(backup)
        member = Member.objects.named(name) or members.add(name, HOST)
        members.come_back(member, HOST)
        audit.CLUB_TAKEN_OVER.log(member, member=member.pk)
        return members.update(
            member, HOST, role=Member.Role.ADMIN, password=make_password(password)
        )
