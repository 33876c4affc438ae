"""The address at which `serve` can be reached."""

import logging
import socket
from ipaddress import ip_address

from django.conf import settings

from clubladder.hosting.environment import THIS_MACHINE, bracketed
from ratings.errors import Refused

log = logging.getLogger(__name__)

EVERY_INTERFACE = ("0.0.0.0", "::")


def configure(host: str, port: int) -> str:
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
