"""A cheaper loop for consumers that have no channel. Channels' own makes a task for each message,
and waits on its one database thread before each, in order to close old connections.
"""

from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer


def install(consumer_class: Any) -> None:
    consumer_class.take_messages = _take_messages


async def _take_messages(self: Any, scope: Any, receive: Any, send: Any) -> None:
    self.scope, self.base_send = scope, send
    with suppress(StopConsumer):
        while True:
            message = await receive()
            await getattr(self, message["type"].replace(".", "_"))(message)
