"""Sockets are heard while they are few, once they are a crowd, and when the crowd has gone."""

import asyncio
import resource
import sys
from contextlib import closing
from pathlib import Path

from tests.harness.server import Server
from tests.load.measure import in_turn
from tests.load.tables import FloorTable

# Of four sockets each, which is more than make a crowd.
TABLES = 270


async def all_answer(tables):
    async with asyncio.timeout(60):
        moves = await asyncio.gather(*(table.move() for table in tables))
    assert [sizes for _, sizes, _ in moves] == [[9] * 4] * len(tables)


async def come_and_go(port):
    few = [FloorTable(port, "few", 9)]
    await few[0].open()
    for wave in range(2):
        await all_answer(few)
        crowd = [FloorTable(port, f"{wave}-{number}", 9) for number in range(TABLES)]
        await in_turn(FloorTable.open, crowd)
        for _ in range(3):
            await all_answer(few + crowd)
        await in_turn(FloorTable.close, crowd, at_once=TABLES)
    await all_answer(few)
    await few[0].close()


def test_every_message_is_read_as_crowds_come_and_go():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    command = [sys.executable, "-m", "tests.load.floor", "{port}"]
    server = Server({"PYTHONPATH": Path(__file__).parents[2]}, command=command, fresh=True)
    with closing(server.start()):
        asyncio.run(come_and_go(server.port))
        assert server.log.strip() in ("", str(server.port))
