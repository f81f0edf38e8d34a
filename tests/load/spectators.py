"""How much of its pace a table keeps beside a crowd of spectators who send rubbish.

    uv run python -m tests.load.spectators

Quiet and crowded spells alternate on one server, because a shared machine's speed drifts.
"""

import argparse
import asyncio
import multiprocessing
import time
from contextlib import suppress
from statistics import median

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.harness.client import Visitor
from tests.harness.server import Server

EVERY = 0.21
# Long enough for the crowd to connect, and to use up what it may do at once.
SETTLING = 10


def pester(url, code, sockets, message, seconds):
    async def one(number):
        await asyncio.sleep(number / sockets)
        while True:
            with suppress(WebSocketException, OSError):
                address = f"ws{url.removeprefix('http')}/ws/t/{code}/"
                async with connect(address, origin=url, proxy=None, max_queue=None) as socket:
                    while True:
                        await socket.send(message)
                        await asyncio.sleep(EVERY)

    async def crowd():
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(one, range(sockets))), seconds)

    asyncio.run(crowd())


def pace(url, seconds):
    """Moves a second at a table where one person answers three bots at once."""
    player = Visitor(url)
    code = player.open_table("classic", target=1001)
    page = player.connect(code)
    page.send("start")
    page.play_until(lambda page: page.legal)
    first, began = page.version, time.monotonic()
    page.play_until(lambda page: time.monotonic() - began > seconds or page.phase == "over")
    moves_a_second = (page.version - first) / (time.monotonic() - began)
    page.close()
    player.post(f"/t/{code}/leave/")
    return moves_a_second


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sockets", type=int, default=400)
    parser.add_argument("--message", default="x")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    shares = []
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        code = Visitor(server.url).open_table()
        for _ in range(options.rounds):
            quiet = pace(server.url, options.seconds)
            length = SETTLING + options.seconds + 5
            arguments = (server.url, code, options.sockets, options.message, length)
            crowd = multiprocessing.Process(target=pester, args=arguments)
            crowd.start()
            time.sleep(SETTLING)
            crowded = pace(server.url, options.seconds)
            crowd.join()
            shares.append(crowded / quiet)
            print(f"{quiet:.1f} moves a second alone, and {crowded:.1f} beside the crowd")
    print(f"The table keeps {median(shares):.0%} of its pace.")


if __name__ == "__main__":
    main()
