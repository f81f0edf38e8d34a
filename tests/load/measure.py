"""Playing many tables at a steady pace, and measuring a window of it."""

import asyncio
import contextlib
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import psutil
from websockets.exceptions import ConnectionClosed

from tests.load.people import thinking
from tests.load.tables import RefusedTableError, traffic

OPENING_AT_ONCE = 4


@dataclass
class Window:
    latencies: list = field(default_factory=list)
    bytes: int = 0
    largest_card_frame: int = 0
    unanswered: int = 0
    seconds: float = 0
    # Of all tables together. Bots' moves make versions too.
    versions: int = 0
    traffic: Counter = field(default_factory=Counter)
    # By process id.
    cpu_seconds: dict = field(default_factory=dict)

    @property
    def moves(self):
        return len(self.latencies)

    def cpu_ms_per_move(self, *pids):
        return 1000 * sum(self.cpu_seconds[pid] for pid in pids) / self.moves

    def percentile_ms(self, percent):
        return 1000 * statistics.quantiles(self.latencies, n=100, method="inclusive")[percent - 1]


def cpu_seconds(pid, with_children):
    """User and system time, of all threads."""
    process = psutil.Process(pid)
    if not with_children:
        return sum(process.cpu_times()[:2])
    total = 0
    for each in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def rss_mb(pid):
    return psutil.Process(pid).memory_info().rss / 1e6


async def in_turn(work, tables, at_once=OPENING_AT_ONCE):
    turns = asyncio.Semaphore(at_once)

    async def take_turn(table):
        async with turns:
            return await work(table)

    return await asyncio.gather(*map(take_turn, tables))


class Load:
    """Each table that joins plays on until `stop`, with a mean of `think` seconds to a move."""

    def __init__(self, think, selects=False):
        self.think, self.selects = think, selects
        self.tables, self.refused = [], 0
        self._window = Window()
        self._playing = []
        self._random = Random(0)

    def add(self, table):
        self.tables.append(table)
        self._playing.append(asyncio.create_task(self._play(table)))

    async def open(self, table):
        """Whether the server took the table."""
        try:
            await table.open()
        except RefusedTableError:
            self.refused += 1
            return False
        return True

    async def start(self, table, moves_first=0):
        """Hurry through some moves, so that not all tables are at one point of a deal."""
        await table.start()
        for _ in range(moves_first):
            await table.await_turn()
            await table.move()
        self.add(table)

    async def seat_after(self, seconds, table):
        """For real pauses, at which no table can be hurried."""
        await asyncio.sleep(seconds)
        if await self.open(table):
            await self.start(table)

    async def _play(self, table):
        await asyncio.sleep(self._random.uniform(0, self.think))
        try:
            while True:
                await table.await_turn()
                if table.over:
                    return
                before, between = thinking(self._random, self.think)
                await asyncio.sleep(max(before, table.pause - between))
                if self.selects:
                    await table.select()
                await asyncio.sleep(between)
                seconds, sizes, ordinary = await table.move()
                window = self._window
                window.latencies.append(seconds)
                window.bytes += sum(sizes)
                if ordinary:
                    window.largest_card_frame = max(window.largest_card_frame, *sizes)
        except (TimeoutError, ConnectionClosed):
            self._window.unanswered += 1

    async def measure(self, seconds, alone, families=(), at_each_end=lambda: None):
        """Watch the processes in `alone`, and those in `families` with their children."""

        def read_cpu():
            return {pid: cpu_seconds(pid, pid in families) for pid in (*alone, *families)}

        await asyncio.sleep(2 * self.think)
        await asyncio.to_thread(at_each_end)
        window = self._window = Window(unanswered=self._window.unanswered)
        versions, sent = self._versions(), traffic.copy()
        before, started = read_cpu(), time.perf_counter()
        await asyncio.sleep(seconds)
        window.cpu_seconds = {pid: used - before[pid] for pid, used in read_cpu().items()}
        window.seconds = time.perf_counter() - started
        window.versions, window.traffic = self._versions() - versions, traffic - sent
        self._window = Window(unanswered=window.unanswered)
        await asyncio.to_thread(at_each_end)
        return window

    def _versions(self):
        return sum(table.version for table in self.tables)

    @property
    def unanswered(self):
        return self._window.unanswered

    async def stop(self):
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)

    async def close(self):
        await asyncio.gather(*(table.close() for table in self.tables))
