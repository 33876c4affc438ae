"""Starting and stopping `clubladder serve`."""

import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable

from clubladder import memory
from clubladder.hosting import addresses, jobs, site
from clubladder.hosting.waitress_server import WaitressServer
from ratings.errors import Refused

log = logging.getLogger(__name__)

GRACE = 60  # seconds for the requests in hand and the last backup, after a signal to stop
# Seconds in which more signals count as the same stop: make and uv pass on the one they get.
SAME_STOP_WITHIN = 1


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serves until it is stopped. `announce` gets the site's address once it is listening."""
    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        address = addresses.configure(host, port)
        memory.share_one_heap()
        server = WaitressServer(site.application(port), listener, _max_connections())
        gc.freeze()  # Otherwise a full collection walks all of Django, in the middle of a page.
        sys.setswitchinterval(0.001)  # A page waits this long for a replay, at each of its queries.
        signals = _catch_signals()
        announce(address)
        workers = jobs.start()
        while not signals:
            server.poll(0.1)
        _stop(server, signals, workers)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::",
        )
    except (OSError, OverflowError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise Refused(
            f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host."
        ) from None


def _max_connections() -> int:
    if sys.platform == "win32":
        return 500  # Its select() takes 512 sockets.
    import resource

    # macOS starts a program with room for 256 open files.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2048 if hard == resource.RLIM_INFINITY else min(2048, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return min(900, wanted - 100)


def _catch_signals() -> list[float]:
    """The times of the signals to stop, as they come."""
    caught: list[float] = []

    # It can run while this thread holds any lock, so it must take none, even to wake waitress.
    def note(number: int, frame: object) -> None:
        caught.append(time.monotonic())

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, note)
    return caught


def _stop(server: WaitressServer, signals: list[float], workers: list[jobs.Worker]) -> None:
    """Finishes the work in hand, unless a later signal comes."""
    first = signals[0]

    def may_wait() -> bool:
        return signals[-1] < first + SAME_STOP_WITHIN and time.monotonic() < first + GRACE

    unanswered = server.drain(may_wait)
    jobs.stop(workers, may_wait)
    if unanswered:
        log.warning("Stopped, leaving requests unanswered: %d.", unanswered)
    else:
        log.info("Stopped.")
