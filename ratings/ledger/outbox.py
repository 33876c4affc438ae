"""Putting email in the outbox, in the transaction of its cause. `mail` sends it later."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from ratings.models import Mail, Member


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


def hold(kind: str, about: int, wait: timedelta) -> None:
    """Delays what was just posted, while its cause can still be taken back."""
    if settings.SENDS_EMAIL:
        Mail.objects.filter(kind=kind, about=about).update(due_at=timezone.now() + wait)
