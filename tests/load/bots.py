"""Tables of one person and three bots, and what the thinking of experts costs."""

import asyncio
from collections import Counter
from random import Random
from typing import NamedTuple

from tests.harness.monitor import expert_moves, thinking_workers
from tests.load.measure import cpu_seconds, rss_mb
from tests.load.tables import Table

SEARCHED = ("full", "shortened", "fallback")


async def seat_tables(load, server, options):
    """Over as long as the measuring will take, so that not all are at one point of a deal."""
    levels = ["steady"] * options.bots + ["expert"] * options.experts
    tables = [Table(server.port, n, people=1, level=level) for n, level in enumerate(levels)]
    tables += [Table(server.port, number) for number in range(options.tables)]
    Random(0).shuffle(tables)
    gap = options.seconds / len(tables)
    await asyncio.gather(*(load.seat_after(n * gap, table) for n, table in enumerate(tables)))


class Reading(NamedTuple):
    moves: Counter
    cpu_seconds: float
    workers_mb: list


class PoolWatch:
    """`read` it at each end of a window."""

    def __init__(self, server):
        self.server, self.readings = server, []

    def read(self):
        pid = self.server.process.pid
        used = cpu_seconds(pid, with_children=True) - cpu_seconds(pid, with_children=False)
        memory = [rss_mb(worker.pid) for worker in thinking_workers(self.server)]
        self.readings.append(Reading(expert_moves(self.server), used, memory))

    def figures(self, seconds):
        """The shares leave out the moves in which an expert had no choice."""
        before, after = self.readings
        moves, used = after.moves - before.moves, after.cpu_seconds - before.cpu_seconds
        searched = sum(moves[effort] for effort in SEARCHED)
        return {
            "expert_moves": moves.total(),
            "expert_moves_with_a_choice": searched,
            **{f"{effort}_share": moves[effort] / max(searched, 1) for effort in SEARCHED},
            "pool_workers": len(after.workers_mb),
            "pool_cores": used / seconds,
            "pool_cpu_ms_per_choice": 1000 * used / max(searched, 1),
            "pool_rss_mb": sum(after.workers_mb),
        }
