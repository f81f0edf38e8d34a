"""/healthz: whether this process can run a match. It is public, so it quotes no error."""

import asyncio
import json
import math
import time
from collections.abc import Callable

from django.db import Error

from batak_site.server.asgi_responses import Response
from tables.runtime import relay, sweeper
from tables.runtime.database import in_database
from tables.store import probe

PATIENCE = 1.5
# Ten ticks, so that a busy moment does not pass a worker's load on to the others.
STALLED_AFTER = 5
# Trying for space writes to the disk, so its verdict stands for this long.
SPACE_TRIED_EVERY = 1

_asking: asyncio.Task[str] | None = None
_space, _space_tried_at = "ok", -math.inf


async def report(_headers: dict[bytes, bytes]) -> Response:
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
    return Response(200 if serving else 503, f"{json.dumps(body)}\n".encode(), "application/json")


async def _database() -> str:
    """Callers share one question, so a frozen database does not collect a job for each."""
    global _asking
    if _asking is None or _asking.done():
        _asking = asyncio.create_task(_ask_database())
    answered, _ = await asyncio.wait([_asking], timeout=PATIENCE)
    return answered.pop().result() if answered else "timeout"


async def _ask_database() -> str:
    global _space, _space_tried_at
    if time.monotonic() - _space_tried_at > SPACE_TRIED_EVERY:
        _space = await _verdict_of(probe.try_growing)
        _space_tried_at = time.monotonic()
    return await _verdict_of(probe.try_writing) if _space == "ok" else _space


async def _verdict_of(trial: Callable[[], None]) -> str:
    try:
        await in_database(trial)  # In the queue in which moves wait.
    except (Error, OSError) as error:
        return "full" if probe.means_full_disk(error) else "down"
    return "ok"
