"""Sending what is in the outbox. Every server does so, away from any page and any lock."""

import logging
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.utils import make_msgid, parseaddr
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from django.utils.encoding import punycode

from ratings.ledger import outbox
from ratings.models import Club, Mail
from ratings.notifications import emails, services, smtp

log = logging.getLogger(__name__)

DAILY_NOTE_HOUR = 8  # in the club's time zone
BATCH_SIZE = 50
# Longer than any attempt. If its server dies meanwhile, another takes the email over after this.
CLAIM_LASTS = timedelta(minutes=15)
FIRST_WAIT, MAX_WAIT = timedelta(seconds=30), timedelta(hours=1)
MAX_AGE = timedelta(days=3)
MAX_AGE_BY_KIND = {
    Mail.Kind.SIGN_IN.value: timedelta(hours=1),
    Mail.Kind.WAITING.value: timedelta(hours=12),
}


def send_due() -> None:
    if not settings.SENDS_EMAIL:
        return
    club = Club.current()
    local = timezone.localtime(timezone=ZoneInfo(club.time_zone))
    if local.hour >= DAILY_NOTE_HOUR:
        services.post_daily_note(local.date())
    for mail in Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH_SIZE]:
        if _claim(mail) and not _attempt(mail):
            break  # The rest would most likely wait for the same mail server, and fail too.


def _claim(mail: Mail) -> bool:
    """Of several servers that saw the same email, only one finds it still unchanged."""
    unchanged = Mail.objects.filter(pk=mail.pk, due_at=mail.due_at)
    return bool(unchanged.update(due_at=timezone.now() + CLAIM_LASTS))


def _attempt(mail: Mail) -> bool:
    """Whether the next email is worth trying now."""
    row = Mail.objects.filter(pk=mail.pk)
    try:
        with translation.override(settings.LANGUAGE_CODE):
            _send(mail)
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors
        if not smtp.is_mailbox_gone(error):
            wait = min(FIRST_WAIT * 2 ** min(mail.tries, 10), MAX_WAIT)
            row.update(tries=mail.tries + 1, due_at=timezone.now() + wait)
            log.warning("%s was not sent, and will be tried again in %s: %s", mail, wait, error)
            return isinstance(error, smtplib.SMTPRecipientsRefused)
        log.warning("%s cannot be sent to member %s: %s", mail, mail.member_id, error)
    row.delete()
    return True


def _send(mail: Mail) -> None:
    if timezone.now() - mail.made_at > MAX_AGE_BY_KIND.get(mail.kind, MAX_AGE):
        log.warning("%s is given up, because it is too late for it.", mail)
        return
    club = Club.current()
    reader = outbox.readers(mail.kind).filter(pk=mail.member_id).first()
    if reader is None or (email := emails.write(mail, club, reader)) is None:
        return
    message = EmailMessage(
        emails.subject(email, club),
        emails.body(email, mail, reader),
        to=[reader.email],
        headers={
            "Auto-Submitted": "auto-generated",  # so that no out-of-office reply comes back
            "Message-ID": make_msgid(domain=_sender_domain()),
        },
    )
    connection, is_open = smtp.backend(), False
    try:
        connection.open()
        is_open = True
        connection.send_messages([message])
    except Exception as error:
        may_have_arrived = is_open and isinstance(error, smtplib.SMTPServerDisconnected)
        if email.link and not may_have_arrived:
            email.link.delete()
        raise
    finally:
        # Once the email is accepted, a failed goodbye must not get it sent again.
        with suppress(OSError):
            connection.close()


def _sender_domain() -> str:
    """For the Message-ID, where Django would put the machine's name, which is often localhost."""
    return punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
