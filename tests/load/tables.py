"""The clients: real guests at a real table, and their like for the floor."""

import asyncio
import json
import secrets
import time
from collections import Counter
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tables.rules.cards import SEATS
from tables.rules.ruleset import CLASSIC, IHALELI
from tests.harness.client import TableScreen

# A move that not every seat has seen by then is lost.
PATIENCE = 15
LANGUAGES = ("en", "ar")

# The messages sent so far, by type, and the heartbeats heard.
traffic = Counter()


class RefusedTableError(Exception):
    """The server is too busy to open another table."""


def post_as_new_guest(port, path, **fields):
    """The guest's cookie, and where they were sent."""
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    # Its own, or the site would take two guests' forms for one browser's double tap.
    token = secrets.token_hex(16)
    headers = {
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    connection.request("POST", path, urlencode(fields), headers)
    response = connection.getresponse()
    connection.close()
    if response.status == 503:
        raise RefusedTableError
    assert response.status == 302, f"{path} answered {response.status}"
    cookies = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))
    return f"sessionid={cookies['sessionid'].value}", response.headers["Location"]


def open_socket(port, path, cookie=""):
    return connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=f"http://127.0.0.1:{port}",
        additional_headers={"Cookie": cookie},
        proxy=None,
        ping_interval=None,
        open_timeout=120,
        close_timeout=1,
    )


class Seat(TableScreen):
    def __init__(self, port, path, cookie):
        super().__init__()
        self.port, self._path, self._cookie = port, path, cookie
        self.last_frame = (0, 0)  # When it came, and its bytes.
        self.changed = asyncio.Event()

    async def open(self):
        self.attributes = {}
        self.socket = await open_socket(self.port, self._path, self._cookie)
        self._reading = asyncio.create_task(self._read(self.socket))
        return self

    async def _read(self, socket):
        try:
            while True:
                frame = await socket.recv(decode=False)
                if frame == b"{}":
                    traffic["heartbeats"] += 1
                elif frame == b'{"ask":"sight"}':
                    await self.send("sight", visible=True)
                else:
                    self.last_frame = (time.perf_counter(), len(frame))
                    self.apply(frame.decode())
                    self.changed.set()
        except ConnectionClosed:
            pass

    async def until(self, condition):
        while not (self.attributes and condition(self)):
            self.changed.clear()
            await self.changed.wait()
        return self.last_frame

    async def send(self, type, **fields):
        traffic[type] += 1
        await self.socket.send(json.dumps({"type": type, **fields}))


class Table:
    """Guests in Arabic and English, and bots. Even tables play classic and odd ones ihaleli."""

    def __init__(self, port, number, length=None, people=SEATS, level="steady"):
        self.port, self.people, self.level = port, people, level
        self.ruleset = (CLASSIC, IHALELI)[number % 2]
        self.length = length or self.ruleset.longest_length
        self.seats = []

    async def open(self):
        options = {"variant": self.ruleset.key, self.ruleset.length_option: self.length}
        options["level"] = self.level
        host, path = await asyncio.to_thread(post_as_new_guest, self.port, "/new/", **options)
        self.code, cookies = path.split("/")[2], [host]
        while len(cookies) < self.people:
            cookies.append(
                (await asyncio.to_thread(post_as_new_guest, self.port, f"{path}sit/"))[0]
            )
        for number, cookie in enumerate(cookies):
            language = LANGUAGES[number % len(LANGUAGES)]
            seat = Seat(self.port, f"/ws{path}?lang={language}&visible=true", cookie)
            self.seats.append(await seat.open())

    async def start(self):
        await self.seats[0].send("start")
        for seat in self.seats:
            await seat.until(lambda s: "owes-nonce" in s.attributes or s.phase != "waiting")
            if seat.phase == "waiting":
                await seat.send("nonce", nonce="c0ffee")
        await self._all(lambda seat: seat.phase != "waiting")

    @property
    def version(self):
        return max(seat.version for seat in self.seats)

    @property
    def over(self):
        return self.seats[0].phase == "over"

    async def await_turn(self):
        """Return once someone here must move, or the match is over."""
        while not self.over and not self.mover:
            version = self.version
            if self.seats[0].phase == "scored":
                for seat in self.seats:
                    await seat.send("next")
                await self._all(lambda seat: seat.phase != "scored")
            else:
                await self._all(lambda seat, version=version: seat.version > version)

    @property
    def mover(self):
        return next((seat for seat in self.seats if "mine" in seat.attributes), None)

    @property
    def pause(self):
        """How long the page holds back a move, so that the finished trick is seen."""
        return int(self.mover.attributes.get("pause", 0)) / 1000

    async def select(self):
        await self.mover.send("select", move=self.mover.legal[0], version=self.mover.version)

    async def move(self):
        """Seconds until the last seat had the move, each seat's bytes, and whether it was an
        ordinary card: one that ends no deal and opens none."""
        mover = self.mover
        version, was_card, sent = mover.version, mover.phase == "play", time.perf_counter()
        await mover.send("move", move=mover.legal[0], version=version)
        frames = await self._all(lambda seat: seat.version > version)
        ordinary = was_card and mover.phase == "play"
        return max(at for at, _ in frames) - sent, [size for _, size in frames], ordinary

    async def _all(self, condition):
        async with asyncio.timeout(PATIENCE):
            return [await seat.until(condition) for seat in self.seats]

    async def close(self):
        await asyncio.gather(*(seat.socket.close() for seat in self.seats))


class FloorTable:
    over, pause = False, 0

    def __init__(self, port, number, frame_bytes):
        self.port, self.path = port, f"/{number}/{frame_bytes}"
        self._turn = 0

    async def open(self):
        self.sockets = [await open_socket(self.port, self.path) for _ in range(SEATS)]

    @property
    def version(self):
        return self._turn

    async def await_turn(self):
        self._turn += 1

    async def move(self):
        sent = time.perf_counter()
        message = json.dumps({"type": "move", "move": "HA", "version": self._turn})
        await self.sockets[self._turn % SEATS].send(message)
        sizes = [len(await socket.recv()) for socket in self.sockets]
        return time.perf_counter() - sent, sizes, True

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
