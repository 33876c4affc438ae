"""Giving a member a link that signs them in, and signing them out."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.members import audit
from ratings.members.services import members
from ratings.models import Link, Member

MAX_LINKS_AT_ONCE = 200
SIGN_IN_LIFETIME = timedelta(days=14)


def sign_in_links(
    people: Iterable[Member], by: Actor, lasts: timedelta = SIGN_IN_LIFETIME
) -> list[Link]:
    actors.require_admin(by)
    with writing.lock():
        now = timezone.now()
        Link.objects.filter(expires_at__lte=now).delete()
        made = Link.objects.bulk_create(
            Link(kind=Link.Kind.SIGN_IN, member=member, expires_at=now + lasts)
            for member in people
            if member.is_active
        )
        if actors.member_of(by):
            for link in made:
                audit.SIGN_IN_LINK_MADE.log(by, member=link.member_id)
        return made


def sign_out_everywhere(member: Member, by: Actor) -> None:
    """For a lost phone, or a link in the wrong hands. The password goes too."""
    actors.require_admin(by)
    with writing.lock():
        member = members.fresh(member)
        member.set_unusable_password()
        member.save(update_fields=["password"])
        member.links.all().delete()
        audit.SIGNED_OUT.log(by, member=member.pk)
