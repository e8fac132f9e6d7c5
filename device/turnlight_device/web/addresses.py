"""Where a phone can reach this machine, and which names the page answers to."""

import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address

import ifaddr

from turnlight_device.files.web_settings import EVERYWHERE

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Home routers add these, and nobody can register them on the internet.
_AT_HOME = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")
_MADE_UP = re.compile(r"docker|br-|bridge|veth|vir|vm|vbox|tun|utun|tailscale|wg|zt", re.IGNORECASE)


def urls(host: str, port: int) -> list[str]:
    """The likeliest first. There is always one, if only for this machine itself."""
    hosts = (_own() or ["127.0.0.1"]) if host == EVERYWHERE else [host]
    return [f"http://{f'[{one}]' if ':' in one else one}:{port}" for one in hosts]


def _own() -> list[str]:
    found = [
        (bool(_MADE_UP.match(adapter.nice_name)), ip_address(one.ip).is_link_local, one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str) and not ip_address(one.ip).is_loopback
    ]
    return [address for *_, address in sorted(found, key=lambda one: one[:2])]


def is_ours(header: str, names: Iterable[str]) -> bool:
    """A site that points its own name at us (DNS rebinding) still sends that name as its Host."""
    if not (match := _HOST.fullmatch(header.lower())):
        return False
    host = (match[1] or match[2]).removesuffix(".")
    try:
        ip_address(host)
    except ValueError:
        own = socket.gethostname().lower().partition(".")[0]
        return host in ("localhost", *(own + end for end in _AT_HOME), *map(str.lower, names))
    return True
