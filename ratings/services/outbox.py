"""Putting email in the outbox, in the transaction of its cause. `mail` sends it later."""

from collections.abc import Collection
from datetime import date

from django.conf import settings
from django.db.models import QuerySet

from ratings.models import DailyNote, JoinRequest, Mail, Match, Member
from ratings.services import throttle, writing

# A club shares its Wi-Fi, so one network address may ask for many members.
LINKS_TO_A_MAILBOX, LINKS_FROM_A_CLIENT = 3, 40


def readers(kind: str) -> QuerySet[Member]:
    """Those who get email of a kind. A link that one asks for comes even with email turned off."""
    reachable = Member.objects.current().exclude(email="")
    if kind == Mail.Kind.WAITING:
        reachable = reachable.filter(role=Member.Role.ADMIN)
    return reachable if kind == Mail.Kind.SIGN_IN else reachable.filter(wants_email=True)


def post(kind: str, members: Collection[int], about: int = 0) -> None:
    if settings.SENDS_EMAIL:
        ids = readers(kind).filter(pk__in=members).values_list("pk", flat=True)
        Mail.objects.bulk_create(Mail(kind=kind, member_id=each, about=about) for each in ids)


def ask_for_links(address: str, client: str) -> None:
    """Posts a sign-in link for each member with this address, and lets on nothing about them."""
    # One transaction, so that a known address takes no more writes to the disk than another.
    with writing.lock():
        throttle.attempt(f"link for {address.casefold()}", LINKS_TO_A_MAILBOX)
        throttle.attempt(f"link from {client}", LINKS_FROM_A_CLIENT)
        post(Mail.Kind.SIGN_IN, [each.pk for each in Member.objects.filter(email__iexact=address)])


def post_daily_note(today: date) -> None:
    """The first call of a day, from whichever server, tells the admins what waits."""
    done = DailyNote.objects.filter(day=today)
    if done.exists():
        return
    with writing.lock():
        if done.exists():
            return
        DailyNote.objects.all().delete()
        DailyNote.objects.create(day=today)
        if Match.objects.waiting().exists() or JoinRequest.objects.exists():
            post(Mail.Kind.WAITING, [each.pk for each in Member.objects.admins()])
