"""Where a request comes from, for limits. Behind a trusted proxy, it is the forwarded address."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

from django.http import HttpRequest

Address: TypeAlias = IPv4Address | IPv6Address


def read_address(text: str) -> Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def client_address(request: HttpRequest) -> str:
    return _one_for_each_network(request.META.get("REMOTE_ADDR") or "unknown")


def limited_address(peer: str | None) -> str | None:
    """What `peer` is counted as, or None for this machine, which is exempt.

    Behind a local proxy that nobody has configured, every visitor would share its count.
    """
    address = read_address(peer or "")
    return None if address and address.is_loopback else _one_for_each_network(peer or "unknown")


def _one_for_each_network(peer: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose from."""
    address = read_address(peer)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False)[0])
    return str(address or peer)
