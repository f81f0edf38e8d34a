"""Who holds this process's sockets. They cost its memory, so each process counts its own."""

from typing import Generic, TypeVar

from django.conf import settings

from accounts.addresses import limited_address

MOST_FOR_A_PLAYER = 20

Socket = TypeVar("Socket")


class Holders(Generic[Socket]):
    def __init__(self) -> None:
        # For each player's id, or each address with no player, its sockets from oldest to newest.
        self._sockets: dict[int | str, dict[Socket, None]] = {}
        self._holder_of: dict[Socket, int | str] = {}

    def add(self, socket: Socket, player_id: int | None, peer: str | None) -> Socket | None:
        """Returns the socket that must make way, if any.

        That is the oldest, so the dead sockets of a bad connection never lock their player out.
        """
        holder = player_id or limited_address(peer)
        if holder is None:
            return None
        held = self._sockets.setdefault(holder, {})
        held[socket], self._holder_of[socket] = None, holder
        if len(held) <= (MOST_FOR_A_PLAYER if player_id else settings.BATAK_MAX_PER_ADDRESS):
            return None
        oldest = next(iter(held))
        self.discard(oldest)
        return oldest

    def discard(self, socket: Socket) -> None:
        if (holder := self._holder_of.pop(socket, None)) is not None:
            del self._sockets[holder][socket]
            if not self._sockets[holder]:
                del self._sockets[holder]
