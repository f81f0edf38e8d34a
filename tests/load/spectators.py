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
CONNECTING = 2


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
    """Moves a second at tables where one person answers three bots at once."""
    player, moves, spent = Visitor(url), 0, 0
    while spent < seconds:
        page = player.connect(player.open_table("classic", target=1001))
        page.send("start")
        first, began = page.play_until(lambda page: page.legal).version, time.monotonic()
        until = began + seconds - spent
        page.play_until(lambda page, until=until: time.monotonic() > until or page.phase == "over")
        moves, spent = moves + page.version - first, spent + time.monotonic() - began
        page.close()
    return moves / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sockets", type=int, default=400)
    parser.add_argument("--message", default="x")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    shares = []
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        code = Visitor(server.url).open_table()
        for _ in range(options.rounds):
            quiet = pace(server.url, options.seconds)
            length = CONNECTING + options.seconds + 5
            arguments = (server.url, code, options.sockets, options.message, length)
            crowd = multiprocessing.Process(target=pester, args=arguments)
            crowd.start()
            time.sleep(CONNECTING)
            crowded = pace(server.url, options.seconds)
            crowd.join()
            shares.append(crowded / quiet)
            print(f"{quiet:.1f} moves a second alone, and {crowded:.1f} beside the crowd")
    print(f"The table keeps {median(shares):.0%} of its pace.")


if __name__ == "__main__":
    main()
