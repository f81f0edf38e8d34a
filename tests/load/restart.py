"""Restarting a server whose tables are in play, with every page coming back at the same moment."""

import asyncio
import statistics
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.load.measure import cpu_seconds

# A page's own, between tries and for a handshake (static/js/reach.js and socket.js).
RETRY_AFTER = 2.5
PATIENCE = 9
GIVE_UP_AFTER = 120


async def measure_restart(load, server):
    await load.stop()
    seats = [seat for table in load.tables for seat in table.seats]
    seen = [seat.version for seat in seats]
    began = time.perf_counter()
    await asyncio.to_thread(server.stop)
    stopped = time.perf_counter()
    await asyncio.to_thread(server.start)
    listening, used = time.perf_counter(), cpu_seconds(server.process.pid, with_children=False)
    async with asyncio.timeout(GIVE_UP_AFTER):
        times, retries = zip(*await asyncio.gather(*map(_come_back, seats)), strict=True)
    used = cpu_seconds(server.process.pid, with_children=False) - used
    return {
        "sockets": len(seats),
        "stop_seconds": stopped - began,
        "start_seconds": listening - stopped,
        "half_back_seconds": statistics.median(times) - listening,
        "all_back_seconds": max(times) - listening,
        "whole_seconds": max(times) - began,
        "cpu_ms_per_socket": 1000 * used / len(seats),
        "retries": sum(retries),
        "lost_moves": sum(max(0, was - s.version) for was, s in zip(seen, seats, strict=True)),
    }


async def _come_back(seat):
    """When the seat had the whole view again, and how many of its tries failed."""
    retries = 0
    while True:
        with suppress(OSError, WebSocketException, TimeoutError):
            await _ask_health(seat.port)
            async with asyncio.timeout(PATIENCE):
                await seat.open()
                at, _ = await seat.until(lambda seat: True)
            return at, retries
        retries += 1
        await asyncio.sleep(RETRY_AFTER)


async def _ask_health(port):
    """A page that has failed once asks this first, and goes on if no answer comes in 3 s."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"HEAD /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    with suppress(TimeoutError):
        async with asyncio.timeout(3):
            await reader.readline()
    writer.close()
