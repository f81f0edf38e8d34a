"""Passing word to the sockets of every process.

An event may be lost, so it holds nothing that must arrive, and nothing private.
"""

from django.db import connection, transaction
from django.dispatch import Signal

# Sent after the commit, from the writing thread, with a dict as `event`.
event_published = Signal()


def publish(kind: str, **details: int | str) -> None:
    event = {"kind": kind, **details}
    if connection.in_atomic_block:
        transaction.on_commit(lambda: event_published.send(None, event=event), robust=True)
    else:
        event_published.send_robust(None, event=event)  # on_commit would connect to the database.
