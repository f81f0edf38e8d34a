"""Working out what the bots score with a day's cards, once, in the experts' workers."""

import time
from contextlib import suppress

from tables.daily import deals
from tables.daily.models import DailyDeals
from tables.runtime import thinking
from tables.runtime.database import in_database
from tables.runtime.tasks import schedule

LOOK_EVERY = 2
# In seconds, renewed at each deal. After that long, the work is any process's to take up.
LEASE = 60


async def score_waiting() -> None:
    while of_day := await in_database(claim_next):
        # After any failure the lease runs out, and the missing scores are tried again.
        with suppress(thinking.ThinkingUnavailableError):
            await _score(of_day)


def claim_next() -> DailyDeals | None:
    """The latest day first, so that practice never keeps today's players waiting."""
    due = DailyDeals.objects.filter(due_at__lte=time.time())
    # Sorted here, since an order would draw the database to the index of every day.
    for of_day in sorted(due, key=lambda each: each.day, reverse=True):
        if due.filter(pk=of_day.pk).update(due_at=time.time() + LEASE):
            return of_day
    return None


async def _score(of_day: DailyDeals) -> None:
    for level in [each for each in deals.BENCHMARKS if each not in of_day.bot_scores]:
        match = deals.first_position(of_day.variant, of_day.seed)
        while match.winner is None:
            match = await thinking.in_background(deals.play_on, match, of_day.seed, level)
            if match.winner is not None:
                of_day.bot_scores[level] = deals.scores_in(match)
            if match.deal.result:
                await in_database(_note_progress, of_day)


def _note_progress(of_day: DailyDeals) -> None:
    done = all(level in of_day.bot_scores for level in deals.BENCHMARKS)
    unfinished = DailyDeals.objects.filter(pk=of_day.pk, due_at__isnull=False)
    unfinished.update(bot_scores=of_day.bot_scores, due_at=None if done else time.time() + LEASE)


schedule(score_waiting, LOOK_EVERY)
