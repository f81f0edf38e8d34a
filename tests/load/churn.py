"""Whether memory and tasks return to their level after many matches have come and gone."""

import asyncio
import re
from urllib.request import ProxyHandler, Request, build_opener

from tests.load.measure import rss_mb
from tests.load.tables import Table

TOKEN = "only-for-the-benchmark"
AT_ONCE = 20
# Enough to fill the caches and to grow the heap to its working size.
WARM_UP = 200
# daphne lets go of a closed socket within a second or two.
SETTLING = 4


async def measure_churn(server, matches):
    figures = {"matches": matches}
    for moment, count in (("before", WARM_UP), ("after", matches)):
        await _play_matches(server.port, count)
        await asyncio.sleep(SETTLING)
        level = {"rss_mb": rss_mb(server.process.pid), **_gauges(server)}
        figures |= {f"{name}_{moment}": value for name, value in level.items()}
    return figures


async def _play_matches(port, count):
    """Each is one deal long, for a guest and three bots."""
    waiting = iter(range(count))

    async def play_in_turn():
        for number in waiting:
            table = Table(port, number, length=1, people=1)
            await table.open()
            await table.start()
            await table.await_turn()
            while not table.over:
                await table.move()
                await table.await_turn()
            await table.close()

    await asyncio.gather(*(play_in_turn() for _ in range(AT_ONCE)))


def _gauges(server):
    request = Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    with build_opener(ProxyHandler({})).open(request) as response:
        found = re.findall(r"^batak_(tasks|tables|sockets) (\S+)$", response.read().decode(), re.M)
    return {name: float(value) for name, value in found}
