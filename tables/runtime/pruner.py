"""Pruning from the server's own loop, so that an operator needs no cron job."""

import asyncio

from tables.runtime.database import in_database
from tables.store import pruning

FIRST_AFTER = 5
ROUNDS_EVERY = 60 * 60
# Moves share the database's thread, and must never queue behind more than one batch.
BETWEEN_BATCHES = 0.1


async def prune_and_rest() -> None:
    batches = pruning.batches()
    while True:
        if await in_database(lambda: next(batches, None)) is None:
            break
        await asyncio.sleep(BETWEEN_BATCHES)
    await asyncio.sleep(ROUNDS_EVERY)
