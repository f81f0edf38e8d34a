from typing import Any

from accounts import signals
from accounts.models import Player
from tables.runtime import audiences
from tables.state import TableState
from tables.store.signals import answers
from tables.talk.messages import tell
from tables.talk.phrases import Phrase

room = property(lambda socket: socket.audience)


def depart(viewer: audiences.Viewer, room: audiences.Audience) -> None:
    audiences.leave(viewer, room)


async def hear(self: audiences.Viewer, table: TableState, seat: int, phrase: Phrase) -> None:
    await tell(self, table, seat, phrase)


def withdraw(player: Player, **_signal: Any) -> None:
    signals.player_withdrawn.send(Player, player=player)


def personal_data(player: Player, **_signal: Any) -> dict[str, Any]:
    """Only the parts that it had when it was released."""
    parts = answers(signals.data_requested, Player, player=player)
    data = {key: rows for part in parts for key, rows in part.items()}
    return {key: data[key] for key in ("matches", "ratings", "reviews", "reports_made")}
