"""Handing published events to whatever listens for their kind in this process."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from tables.runtime.tasks import call_on_loop, spawn
from tables.store.events import event_published

Listener: TypeAlias = Callable[..., Coroutine[Any, Any, None]]

_listeners: dict[str, Listener] = {}


def listens_for(kind: str) -> Callable[[Listener], Listener]:
    """The listener is called on the event loop, with the event's details as keywords."""

    def register(listener: Listener) -> Listener:
        _listeners[kind] = listener
        return listener

    return register


def hear(event: dict[str, Any]) -> None:
    details = dict(event)
    # An unknown kind comes from a newer release, during a deploy.
    if listener := _listeners.get(details.pop("kind")):
        spawn(listener(**details))


def _hear_from_thread(event: dict[str, Any], **_signal: Any) -> None:
    call_on_loop(hear, event)


event_published.connect(_hear_from_thread)
