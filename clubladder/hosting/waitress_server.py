"""All that depends on waitress's internals, which is why pyproject.toml caps its version."""

import socket
import time
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import create_server, wasyncore
from waitress.task import ThreadedTaskDispatcher

from clubladder.middleware import sizes

READERS, WRITERS = 4, 4  # threads, each with a database connection and about 3 MB at its busiest
STALLED = 2  # seconds of silence after which a half-sent request does not delay the stop


class ReadWriteDispatcher:
    """Threads for forms apart from those for pages, so that waiting writers hold up no reader."""

    def __init__(self) -> None:
        self._readers, self._writers = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self._readers.set_thread_count(READERS)
        self._writers.set_thread_count(WRITERS)

    def add_task(self, channel: Any) -> None:
        is_form = getattr(channel.requests[0], "command", "") == "POST"
        (self._writers if is_form else self._readers).add_task(channel)


class WaitressServer:
    def __init__(
        self, application: WSGIApplication, listener: socket.socket, max_connections: int
    ) -> None:
        self._sockets: dict[int, Any] = {}
        self._server = create_server(
            application,
            map=self._sockets,
            sockets=[listener],
            _dispatcher=ReadWriteDispatcher(),
            clear_untrusted_proxy_headers=False,  # Only `proxy` reads them.
            connection_limit=max_connections,
            channel_timeout=30,
            cleanup_interval=5,
            # Up to here a request that is too large gets our own page, which says what to do.
            max_request_body_size=2 * sizes.MAX_UPLOAD_BYTES,
            max_request_header_size=32 * 1024,
            recv_bytes=64 * 1024,
            log_socket_errors=False,
        )

    def poll(self, timeout: float) -> None:
        wasyncore.loop(timeout=timeout, use_poll=True, map=self._sockets, count=1)

    def drain(self, may_wait: Callable[[], bool]) -> int:
        """Answers the requests in hand, which waitress's own stop drops. Returns those left."""
        self._server.del_channel()
        self._server.socket.close()
        channels = self._server.active_channels
        while channels and may_wait():
            self.poll(0.05)
            for channel in list(channels.values()):
                is_sending = channel.request and channel.last_activity > time.time() - STALLED
                if not (channel.requests or channel.total_outbufs_len or is_sending):
                    channel.handle_close()
        return len(channels)
