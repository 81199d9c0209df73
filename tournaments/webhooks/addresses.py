"""Where a webhook may lead. A club's director must not reach the site's own network by one."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

Address = IPv4Address | IPv6Address

PORTS = {"http": 80, "https": 443}
# All of IPv6's public addresses are in the first. The second's stand for IPv4 ones, by a gateway.
_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")


class Barred(Exception):
    """Trying again would not help."""


@dataclass(frozen=True, slots=True)
class Target:
    is_secure: bool
    host: str
    port: int
    path: str


def target_of(url: str) -> Target:
    malformed = Barred(_("Give an address such as https://example.org/spades, with no password."))
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError as error:
        raise malformed from error
    is_plain = url.isascii() and url.isprintable() and " " not in url
    if not (is_plain and host and parts.scheme in PORTS) or "@" in parts.netloc or port == 0:
        raise malformed
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(parts.scheme == "https", host, port or PORTS[parts.scheme], path)


def check_as_typed(url: str) -> None:
    """What can be told with no look-up. A name is checked each time that it is used."""
    host = target_of(url).host.rstrip(".")
    try:
        address = ip_address("127.0.0.1" if host.split(".")[-1] == "localhost" else host)
    except ValueError:
        return
    _require_allowed(host, [address])


def checked_addresses(target: Target) -> list[Address]:
    """Connect to these and not to the name, which may be answered differently the next time."""
    addresses = [ip_address(each) for each in resolve(target.host)]
    _require_allowed(target.host, addresses)
    return addresses


def resolve(host: str) -> list[str]:
    return [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_allowed(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in settings.WEBHOOK_NETWORKS):
        return True
    is_unicast = address in _UNICAST if address.version == 6 else not address.is_multicast
    return address.is_global and is_unicast


def _require_allowed(host: str, addresses: list[Address]) -> None:
    if not all(map(is_allowed, addresses)):
        sentence = _("%s is a private or loopback address, which the site's owner has not allowed.")
        raise Barred(sentence % host)
