"""/healthz: whether this process can run a match. It is public, so it quotes no error."""

import asyncio
import json

from django.db import Error

from batak_site.replies import Reply
from tables.consumers import relay, sweeper
from tables.consumers.database import in_database
from tables.services import probe

PATIENCE = 1.5
# Ten ticks, so that a busy moment does not pass a worker's load on to the others.
STALLED_AFTER = 5

_asking: asyncio.Task[str] | None = None


async def report(_headers: dict[bytes, bytes]) -> Reply:
    database = await _database()
    redis = "unused" if not relay.is_wanted() else "ok" if relay.is_answering() else "down"
    since_tick = sweeper.seconds_since_tick()
    sweeping = since_tick < STALLED_AFTER
    # Matches go on without Redis, and every worker loses it at once, so none should be taken out.
    serving = database == "ok" and sweeping
    body = {
        "status": "down" if not serving else "degraded" if redis == "down" else "ok",
        "database": database,
        "redis": redis,
        "sweeper": "ok" if sweeping else "stalled",
        "seconds_since_sweep": round(since_tick, 1),
    }
    return Reply(200 if serving else 503, f"{json.dumps(body)}\n".encode(), "application/json")


async def _database() -> str:
    """Callers share one question, so a frozen database does not collect a job for each."""
    global _asking
    if _asking is None or _asking.done():
        _asking = asyncio.create_task(_ask_database())
    answered, _ = await asyncio.wait([_asking], timeout=PATIENCE)
    return answered.pop().result() if answered else "timeout"


async def _ask_database() -> str:
    try:
        await in_database(probe.try_writing)  # In the queue in which moves wait.
    except Error:
        return "down"
    return "ok"
