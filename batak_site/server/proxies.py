"""Believes what a reverse proxy says about a visitor, if the operator has named that proxy."""

import logging
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network
from typing import Any

from accounts.addresses import Address, read_address

logger = logging.getLogger(__name__)

_FOR, _PROTO = b"x-forwarded-for", b"x-forwarded-proto"
_SCHEMES = {
    "http": {"http": "http", "https": "https", "ws": "http", "wss": "https"},
    "websocket": {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"},
}


class TrustedProxies:
    """Puts the visitor's own address and scheme in the scope, so nothing else reads the headers."""

    def __init__(self, application: Any, networks: Sequence[IPv4Network | IPv6Network]) -> None:
        self.application, self.networks = application, networks
        self._warned = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.application(self._as_sent(scope), receive, send)

    def _as_sent(self, scope: dict[str, Any]) -> dict[str, Any]:
        # A peer on a Unix socket has no address, and is on this machine.
        if not scope.get("client"):
            scope = {**scope, "client": ["127.0.0.1", 0]}
        hops, schemes = _listed(scope, _FOR), _listed(scope, _PROTO)
        if not (hops or schemes):
            return scope
        peer = read_address(scope["client"][0])
        if peer is None or not self._trusts(peer):
            self._warn_once(scope["client"][0])
            return scope
        scope = {**scope, "client": [str(self._visitor(peer, hops)), 0]}
        if schemes and (scheme := _SCHEMES[scope["type"]].get(schemes[-1].lower())):
            scope["scheme"] = scheme
        return scope

    def _visitor(self, peer: Address, hops: list[str]) -> Address:
        """Each proxy adds its own peer on the right. Left of a stranger, anything may be forged."""
        for hop in reversed(hops):
            address = read_address(_without_port(hop))
            if address is None:
                break
            peer = address
            if not self._trusts(peer):
                break
        return peer

    def _trusts(self, address: Address) -> bool:
        return any(address in network for network in self.networks)

    def _warn_once(self, peer: str) -> None:
        if not self._warned:
            self._warned = True
            logger.warning(
                "Ignored the X-Forwarded headers from %s. If that is your proxy, add it to "
                "BATAK_TRUSTED_PROXIES, or all its visitors will count as one address.",
                peer,
            )


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [entry.strip() for line in lines for entry in line.split(",")]


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
