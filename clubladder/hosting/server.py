"""Serving the site with waitress."""

import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from django.core.signals import got_request_exception
from django.core.wsgi import get_wsgi_application
from waitress import create_server, wasyncore
from waitress.task import ThreadedTaskDispatcher

from clubladder.hosting import addresses, assets, jobs, peers
from clubladder.middleware import sizes
from ratings.backups import integrity
from ratings.errors import Refused

log = logging.getLogger(__name__)

READERS, WRITERS = 6, 4  # threads, each with a database connection
GRACE = 60  # seconds for the requests in hand and the last backup, after a signal to stop
STALLED = 2  # seconds of silence after which a half-sent request does not delay the stop
ECHO = 1  # seconds in which more signals are the same stop: make and uv pass on the one they get


class Lanes:
    """Threads for forms apart from those for pages, so that waiting writers hold up no reader."""

    def __init__(self) -> None:
        self._readers, self._writers = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self._readers.set_thread_count(READERS)
        self._writers.set_thread_count(WRITERS)

    def add_task(self, channel: Any) -> None:
        is_form = getattr(channel.requests[0], "command", "") == "POST"
        (self._writers if is_form else self._readers).add_task(channel)


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serves until it is stopped. `announce` gets the site's address once it is listening."""
    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        address = addresses.settle(host, port)
        peers.join()
        assets.collect()
        got_request_exception.connect(integrity.notice_damage)
        sockets: dict[int, Any] = {}
        server = create_server(
            addresses.seeing_through_proxy(get_wsgi_application(), port),
            map=sockets,
            sockets=[listener],
            _dispatcher=Lanes(),
            clear_untrusted_proxy_headers=False,  # Only `addresses` reads them.
            connection_limit=_most_connections(),
            channel_timeout=30,
            cleanup_interval=5,
            # Up to here a request that is too large gets our own page, which says what to do.
            max_request_body_size=2 * sizes.MAX_UPLOAD_BYTES,
            max_request_header_size=32 * 1024,
            recv_bytes=64 * 1024,
            log_socket_errors=False,
        )
        assets.warm()
        gc.freeze()  # Otherwise a full collection walks all of Django, in the middle of a page.
        sys.setswitchinterval(0.001)  # A page waits this long for a replay, at each of its queries.
        signals = _catch_signals()
        announce(address)
        workers = jobs.start()
        while not signals:
            wasyncore.loop(timeout=0.1, use_poll=True, map=sockets, count=1)
        _finish(server, sockets, signals, workers)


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


def _most_connections() -> int:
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


def _finish(
    server: Any, sockets: dict[int, Any], signals: list[float], workers: list[jobs.Worker]
) -> None:
    """Answers the requests in hand, which waitress's own stop would drop. A later signal won't."""
    server.del_channel()
    server.socket.close()
    first = signals[0]

    def may_wait() -> bool:
        return signals[-1] < first + ECHO and time.monotonic() < first + GRACE

    while server.active_channels and may_wait():
        wasyncore.loop(timeout=0.05, use_poll=True, map=sockets, count=1)
        for channel in list(server.active_channels.values()):
            is_sending = channel.request and channel.last_activity > time.time() - STALLED
            if not (channel.requests or channel.total_outbufs_len or is_sending):
                channel.handle_close()
    jobs.stop(workers, may_wait)
    if unanswered := len(server.active_channels):
        log.warning("Stopped, leaving requests unanswered: %d.", unanswered)
    else:
        log.info("Stopped.")
