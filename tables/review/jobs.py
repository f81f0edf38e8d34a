"""Working through the reviews that players have asked for, one at a time in each process."""

from contextlib import suppress

from tables.review import services
from tables.review.findings import review
from tables.runtime import thinking
from tables.runtime.database import in_database
from tables.runtime.tasks import schedule
from tables.store import live
from tables.store.records import record_of

LOOK_EVERY = 0.5


class _ClaimLostError(Exception):
    pass


async def review_waiting() -> None:
    while claim := await in_database(services.claim_next):
        # After any failure the lease runs out, and the review is tried again.
        with suppress(_ClaimLostError, thinking.ThinkingUnavailableError):
            await _review(claim)


async def _review(claim: services.Claim) -> None:
    async def report(percent: int) -> None:
        if not await in_database(services.note_progress, claim, percent):
            raise _ClaimLostError

    table = await in_database(live.load, claim.table_id)
    record = await in_database(record_of, table)
    if record and table.match:
        found = await review(
            record,
            table.match.results,
            claim.seat,
            thinking.in_background,
            report,
            table.whose_choice,
        )
        await in_database(services.finish, claim, found)


schedule(review_waiting, LOOK_EVERY)
