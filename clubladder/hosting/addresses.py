"""Where the site is, and where a request came from."""

import logging
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from clubladder.hosting.environment import DEFAULT_PORTS, THIS_MACHINE, bracketed
from ratings.errors import Refused

log = logging.getLogger(__name__)

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

EVERY_INTERFACE = ("0.0.0.0", "::")


def settle(host: str, port: int) -> str:
    """The site's address. On a network, and without CLUBLADDER_URL, it becomes the public one."""
    if host not in EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(bracketed(host))
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if bracketed(host) in THIS_MACHINE:
        return f"http://{bracketed(host)}:{port}"
    own = _own_addresses() if host in EVERY_INTERFACE else [bracketed(host)]
    name = socket.gethostname().lower()
    settings.ALLOWED_HOSTS += [*own, name, f"{name.partition('.')[0]}.local"]
    settings.PUBLIC_URL = f"http://{own[0]}:{port}"
    if own[1:]:
        others = " or ".join(f"http://{each}:{port}" for each in own[1:])
        log.info("If phones cannot reach this address, set CLUBLADDER_URL to %s.", others)
    return settings.PUBLIC_URL


def _own_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi's first: VPNs and containers mostly take the other ranges."""
    import ifaddr

    held = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = (ip_address(each) for each in held if isinstance(each, str))  # IPv6 is a tuple.
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise Refused("This computer is on no network. Join the Wi-Fi, or set CLUBLADDER_URL.")
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def seeing_through_proxy(application: Application, port: int) -> Application:
    """Takes the client's address from a proxy, but only where CLUBLADDER_URL implies one.

    We speak no TLS, so https means a proxy, here or on a private network. Plain http on a port
    that is not ours means one on this machine.
    """
    url = urlsplit(settings.PUBLIC_URL)
    is_https = url.scheme == "https"
    if not is_https and (not url.scheme or (url.port or DEFAULT_PORTS["http"]) == port):
        return application

    def seen_through(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        peer = _address(environ["REMOTE_ADDR"])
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

    return seen_through


def _address(text: str) -> Any:
    address = ip_address(text.strip())
    return getattr(address, "ipv4_mapped", None) or address
