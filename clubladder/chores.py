"""What a running server does by itself, away from any page."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from clubladder.backup import daily
from ratings.services import mail
from ratings.services.imports import uploads

log = logging.getLogger(__name__)

Chore = Callable[[], object]

# The seconds between turns. Each line has a thread, and so a database connection, of its own.
CHORES: dict[int, dict[str, Chore]] = {
    5: {"Sending email": mail.send_due},
    3600: {
        "The daily backup": daily.keep,
        "Clearing old sessions": SessionStore.clear_expired,
        "Clearing old uploads": uploads.drop_stale,
    },
}


def start() -> None:
    for pause, chores in CHORES.items():
        Thread(target=_repeat, args=(chores, pause), daemon=True).start()


def _repeat(chores: dict[str, Chore], pause: float) -> None:
    failures: dict[str, str] = {}
    while True:
        for name, chore in chores.items():
            try:
                connection.close_if_unusable_or_obsolete()
                chore()
                if failures.pop(name, None):
                    log.info("%s works again.", name)
            except Exception as error:  # A full disk or a database that is away will pass.
                cause = " ".join(str(error).split()) or type(error).__name__
                if failures.get(name) != cause:
                    log.warning("%s failed and will be tried again: %s", name, cause)
                failures[name] = cause
                connection.close()
        time.sleep(pause)
