"""Where a request comes from, for rate limits."""

from ipaddress import IPv6Address, IPv6Network

from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The peer's address. X-Forwarded-For is ignored, because anyone can send it."""
    return _one_for_each_network(request.META.get("REMOTE_ADDR") or "unknown")


def _one_for_each_network(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False)[0])
