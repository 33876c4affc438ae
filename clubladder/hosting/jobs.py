"""What a running server does by itself, away from any page."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from clubladder import memory
from ratings.backups import daily, purge
from ratings.files.imports import uploads
from ratings.notifications import sending as mail
from ratings.web import sendings

log = logging.getLogger(__name__)

MAX_RETRY_PAUSE = 300  # seconds, after a failure


class Schedule(NamedTuple):
    pause: int  # seconds between turns
    jobs: dict[str, Callable[[], object]]
    runs_at_stop: bool = False


# Each has a thread, and so a database connection, of its own.
SCHEDULES = [
    Schedule(5, {"Sending email": mail.send_due}),
    Schedule(
        60,
        {"Purging erased names": purge.purge_erased, "Releasing memory": memory.release},
        runs_at_stop=True,
    ),
    Schedule(3600, {"The daily backup": daily.keep}, runs_at_stop=True),
    Schedule(
        3600,
        {
            "Clearing old sessions": SessionStore.clear_expired,
            "Clearing old uploads": uploads.drop_stale,
            "Clearing old answers": sendings.drop_stale,
        },
    ),
]


class Worker(Thread):
    def __init__(self, schedule: Schedule) -> None:
        super().__init__(daemon=True)
        self.schedule = schedule
        self.stopping = Event()
        self._failures: dict[str, str] = {}

    def run(self) -> None:
        self._take_turn()
        while not self.stopping.wait(self._pause):
            self._take_turn()
        if self.schedule.runs_at_stop:
            self._take_turn()
        connection.close()

    @property
    def _pause(self) -> int:
        return min(self.schedule.pause, MAX_RETRY_PAUSE) if self._failures else self.schedule.pause

    def _take_turn(self) -> None:
        for name, job in self.schedule.jobs.items():
            try:
                connection.close_if_unusable_or_obsolete()
                job()
                if self._failures.pop(name, None):
                    log.info("%s works again.", name)
            except Exception as error:  # A full disk or a database that is away will pass.
                cause = " ".join(str(error).split()) or type(error).__name__
                if self._failures.get(name) != cause:
                    log.warning("%s failed and will be tried again: %s", name, cause)
                self._failures[name] = cause
                connection.close()


def start() -> list[Worker]:
    workers = list(map(Worker, SCHEDULES))
    for worker in workers:
        worker.start()
    return workers


def stop(workers: list[Worker], may_wait: Callable[[], bool]) -> None:
    """Waits for the last turns, for as long as `may_wait` allows."""
    for worker in workers:
        worker.stopping.set()
        while worker.schedule.runs_at_stop and worker.is_alive() and may_wait():
            worker.join(0.05)
