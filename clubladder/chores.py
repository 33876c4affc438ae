"""What a running server does by itself, away from any page."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.db import connection

from clubladder.backup import daily
from ratings.services import mail

log = logging.getLogger(__name__)

# Each with the seconds between its turns.
CHORES = ((mail.send_due, 5), (daily.keep, 3600))


def start() -> None:
    for chore, pause in CHORES:
        Thread(target=_repeat, args=(chore, pause), daemon=True).start()


def _repeat(chore: Callable[[], None], pause: float) -> None:
    while True:
        try:
            chore()
        except Exception as error:  # A full disk or a database that is away will pass.
            log.warning("%s failed and will be tried again: %s", chore.__module__, error)
            connection.close()
        time.sleep(pause)
