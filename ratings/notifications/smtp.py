"""Talking to a mail server, and what its failures mean."""

import re
import smtplib

from django.core.mail import get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

# Seconds for the answer to a whole message (RFC 5321, 4.5.3.2.6). The server may be delivering it
# meanwhile, so giving up sooner would send it twice.
ACCEPTANCE_TIMEOUT = 600
START_INPUT = 354
# The statuses that blame the recipient's address (RFC 3463 and RFC 7505).
NO_SUCH_MAILBOX = re.compile(rb"5\.(1\.([1236]|10)|2\.1)\b")


class PatientSMTP(smtplib.SMTP):
    def getreply(self) -> tuple[int, bytes]:
        code, text = super().getreply()
        if self.sock:
            longest = max(ACCEPTANCE_TIMEOUT, self.timeout)
            self.sock.settimeout(longest if code == START_INPUT else self.timeout)
        return code, text


class PatientSMTPOverTLS(PatientSMTP, smtplib.SMTP_SSL):
    pass


class PatientBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return PatientSMTPOverTLS if self.use_ssl else PatientSMTP


def backend() -> BaseEmailBackend:
    chosen = get_connection()
    return PatientBackend() if isinstance(chosen, smtp.EmailBackend) else chosen


def is_mailbox_gone(error: Exception) -> bool:
    """Postfix refuses a wrong sender or a forbidden relay at RCPT too, and those can be mended."""
    return isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        NO_SUCH_MAILBOX.match(text) and b"sender" not in text.lower()
        for _, text in error.recipients.values()
    )
