"""The client's address and scheme behind a proxy.

waitress's `trusted_proxy` takes one fixed address or everyone, whereas a club's proxy may be
anywhere on its private network. gunicorn does not pass the client's address on at all.
"""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from clubladder.hosting.environment import DEFAULT_PORTS


def trust_forwarded_headers(application: WSGIApplication, port: int | None) -> WSGIApplication:
    """Believes a proxy only where CLUBLADDER_URL implies one.

    We speak no TLS, so https means a proxy, here or on a private network. Plain http on a port
    that is not ours means one on this machine.
    """
    url = urlsplit(settings.PUBLIC_URL)
    is_https = url.scheme == "https"
    if not is_https and (not url.scheme or (url.port or DEFAULT_PORTS["http"]) == port):
        return application

    def behind_proxy(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = _address(environ.get("REMOTE_ADDR") or "127.0.0.1")  # A Unix socket has none.
        if peer.is_loopback or (is_https and not peer.is_global):
            # The proxy adds the last entry. The client wrote any before it.
            with suppress(ValueError):
                client = _address(environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2])
                # One IPv6 subscriber has a whole /64, which the throttles must count as one.
                subscriber = ip_network((client, 64 if client.version == 6 else 32), strict=False)
                environ["REMOTE_ADDR"] = str(subscriber.network_address)
        if is_https and environ.get("HTTP_X_FORWARDED_PROTO") != "http":
            environ["wsgi.url_scheme"] = "https"
        return application(environ, start_response)

    return behind_proxy


def _address(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return getattr(address, "ipv4_mapped", None) or address
