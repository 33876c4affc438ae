"""Limits on tries, kept in the database so that every server counts together."""

from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from ratings.errors import Refused
from ratings.models import Attempt

MINUTES = 15


class Throttled(Refused):
    pass


def attempt(what: str, most: int) -> Attempt:
    """Counts one try at `what`, or refuses it."""
    key = salted_hmac("throttle", what, algorithm="sha256").hexdigest()
    since = timezone.now() - timedelta(minutes=MINUTES)
    tries = Attempt.objects.filter(key=key, at__gte=since)
    if tries.count() < most:
        Attempt.objects.filter(at__lt=since).delete()
        made = Attempt.objects.create(key=key)
        # Counted again, so that tries sent side by side cannot all slip under the limit.
        if tries.filter(pk__lte=made.pk).count() <= most:
            return made
    advice = ngettext(
        "Too many tries. Wait %(minutes)d minute, or ask an admin for a sign-in link.",
        "Too many tries. Wait %(minutes)d minutes, or ask an admin for a sign-in link.",
        MINUTES,
    )
    raise Throttled(advice % {"minutes": MINUTES})


def forgive(attempts: list[Attempt]) -> None:
    Attempt.objects.filter(pk__in=[each.pk for each in attempts]).delete()
