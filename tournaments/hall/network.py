"""The address at which phones in the room can reach this machine."""

import re
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

Address = IPv4Address | IPv6Address

# Containers, virtual machines and VPNs have addresses too, but no phone in the room is on them.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vboxnet|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|hyper-v|virtualbox|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|ap\d|en0$|bridge1\d\d)|wi-?fi|wireless", re.IGNORECASE)


class Obstacle(StrEnum):
    LOOPBACK = "loopback"
    NO_NETWORK = "no_network"
    # SPADEWORK_HOSTS names none of the machine's addresses.
    HOSTS = "hosts"


@dataclass(frozen=True, slots=True)
class Reach:
    """Origins such as `http://192.168.1.20:8000`, the likeliest first, or why there are none."""

    origins: tuple[str, ...] = ()
    obstacle: Obstacle | None = None


# Where `serve` listens in this process. Under any other server it is unknown.
listening: tuple[str, int] | None = None


def note_listening(host: str, port: int) -> None:
    global listening
    listening = (host, port)


def phone_url(request: HttpRequest, path: str) -> str:
    """`path` as a link or a QR code for another device, to which 127.0.0.1 would mean itself."""
    origins = reach_of(request).origins
    return origins[0] + path if origins else request.build_absolute_uri(path)


def reach_of(request: HttpRequest) -> Reach:
    """An address that works for this browser is trusted, unless it works only on this machine."""
    if not is_local(host_of(request)):
        return Reach((f"{request.scheme}://{request.get_host()}",))
    return reach_on(*listening) if listening else Reach(obstacle=Obstacle.LOOPBACK)


def reach_on(host: str, port: int) -> Reach:
    """For a socket that is bound to this address."""
    bound = ip_address(host)
    if bound.is_loopback:
        return Reach(obstacle=Obstacle.LOOPBACK)
    found = _machine_addresses(bound.version) if bound.is_unspecified else [bound]
    hosts = [f"[{address}]" if address.version == 6 else str(address) for address in found]
    allowed = [each for each in hosts if validate_host(each, settings.ALLOWED_HOSTS)]
    if not allowed:
        return Reach(obstacle=Obstacle.HOSTS if hosts else Obstacle.NO_NETWORK)
    return Reach(tuple(f"http://{each}:{port}" for each in allowed))


def host_of(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def is_local(host: str) -> bool:
    if address := as_address(host):
        return address.is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def as_address(host: str) -> Address | None:
    try:
        return ip_address(host.strip("[]"))
    except ValueError:
        return None


def _machine_addresses(version: int) -> list[Address]:
    """Read afresh each time, since a laptop may join the room's network after `serve` starts."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    found = [
        (adapter.nice_name, ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]))
        for adapter in adapters
        for each in adapter.ips
    ]
    found.sort(key=lambda each: _unlikelihood(*each))
    # A link-local address is what an interface gives itself when no network answers.
    usable = (a for _name, a in found if not (a.is_loopback or a.is_link_local or a.is_unspecified))
    return list(dict.fromkeys(address for address in usable if address.version == version))


def _unlikelihood(name: str, address: Address) -> tuple[bool, ...]:
    return (
        bool(VIRTUAL.search(name)),
        not WIRELESS.search(name),
        not address.is_private,
        not str(address).startswith("192.168."),
    )
