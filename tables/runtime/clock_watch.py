"""Noticing that the wall clock has been set back, which would hold up all that waits for it."""

import math
import time

from tables.runtime.database import in_database
from tables.store import rewinding

LOOK_EVERY = 1
NOTICEABLE = 2

# Of the wall clock over the steady one. It may have been set back while the site was down.
_lead = math.inf


async def look() -> None:
    global _lead
    lead = time.time() - time.monotonic()
    if lead < _lead - NOTICEABLE:
        if _lead != math.inf:
            rewinding.forget_rates()
        await in_database(rewinding.bring_forward_rows)
        for table_id in await in_database(rewinding.distant_tables):
            await in_database(rewinding.bring_forward_table, table_id)
    _lead = lead
