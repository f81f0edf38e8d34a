"""How many sockets each player or address has open. They cost memory, so each process counts."""

from typing import Generic, TypeVar

from django.conf import settings

from accounts.addresses import limited_address

MOST_FOR_A_PLAYER = 20

Socket = TypeVar("Socket")


class SocketCounts(Generic[Socket]):
    def __init__(self) -> None:
        # For each player's id, or each address with no player, its sockets from oldest to newest.
        self._sockets: dict[int | str, dict[Socket, None]] = {}
        self._owner_of: dict[Socket, int | str] = {}

    def add(self, socket: Socket, player_id: int | None, peer: str | None) -> Socket | None:
        """Returns the socket that must make way, if any.

        That is the oldest, so the dead sockets of a bad connection never lock their player out.
        """
        owner = player_id or limited_address(peer)
        if owner is None:
            return None
        owned = self._sockets.setdefault(owner, {})
        owned[socket], self._owner_of[socket] = None, owner
        if len(owned) <= (MOST_FOR_A_PLAYER if player_id else settings.BATAK_MAX_PER_ADDRESS):
            return None
        oldest = next(iter(owned))
        self.discard(oldest)
        return oldest

    def discard(self, socket: Socket) -> None:
        if (owner := self._owner_of.pop(socket, None)) is not None:
            del self._sockets[owner][socket]
            if not self._sockets[owner]:
                del self._sockets[owner]
