"""A person and their page, which plays any game, reconnects to either worker and resends."""

import asyncio
import json
import math
import re
import time
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tables.steps.pace import MOST_UNBURIED
from tests.faults.witness import CLAIM, FIRST_DELAY, LONGEST_DELAY, SILENCE, Witness

# In seconds: the mean time between two taps, and the wait after a move could not be saved.
THINK, TRYING_AGAIN = 0.03, 1
# How often a turn is left to the clock, and how often the next is too, which makes a player away.
DOZING, DOZING_ON = 0.002, 0.3
# How often a move is selected first, is sent twice, and has its socket cut as it leaves.
SELECTING, REPEATING, CUTTING = 0.5, 0.01, 0.002
UNBURYING, CLAIMING = 0.3, 0.5

_REASON = re.compile(r'data-reason="(\w+)"')


class Page(Witness):
    """Its seat is the one that the site shows it. `soak` has the workers and the counts."""

    def __init__(self, visitor, code, soak, random):
        super().__init__(visitor, code, None)
        self._soak, self._random = soak, random
        # It is closed for good once it has seen this version.
        self.deserts_at = math.inf
        # What it selected and left to the clock, as a time, a position and a move.
        self.left_selected = []
        self.changed_at = time.time()
        # The messages that are left of a turn. The last is sent again until the turn ends.
        self._plan, self._planned_in = [], None
        self._dozing, self._unburied = DOZING, 0

    @property
    def is_done(self):
        return self.deserted or self.screen.attributes.get("phase") == "over"

    async def stay(self):
        delay = FIRST_DELAY
        while not self.is_done:
            worker = self._random.choice((0, 1))
            with suppress(OSError, WebSocketException):
                async with self._connect(self._soak.site.workers[worker]) as socket:
                    delay = FIRST_DELAY
                    self._soak.counts["sockets"] += 1
                    with self._soak.chaos.page_at(self._soak.site.workers[worker]):
                        await self._play(socket, worker)
            if not self.is_done:
                await asyncio.sleep(delay)
                delay = min(2 * delay, LONGEST_DELAY)

    def _connect(self, worker):
        return connect(
            f"ws://127.0.0.1:{worker.port}/ws/t/{self.code}/"
            f"?lang={self.visitor.language}&visible=true",
            origin=worker.url,
            additional_headers={"Cookie": self.visitor.cookie_header},
            proxy=None,
            ping_interval=None,
            open_timeout=2 * SILENCE,
            close_timeout=0.1,
        )

    async def _play(self, socket, worker):
        now = asyncio.get_running_loop().time
        heard, due, first = now(), math.inf, True
        while not self.is_done and now() < heard + SILENCE:
            try:
                async with asyncio.timeout_at(min(due, heard + SILENCE)):
                    text = await socket.recv()
            except TimeoutError:
                if now() >= due:
                    due = now() + self._thought() if await self._act(socket) else math.inf
                continue
            heard = now()
            if text.startswith("{"):
                if "sight" in text:
                    await socket.send('{"type": "sight", "visible": true}')
                continue
            is_news = self._read(text, worker)
            if is_news or first:
                due, first = heard + self._thought() if self._next_messages() else math.inf, False
            if reason := _REASON.search(text):
                self._soak.refusals[reason[1]] += 1
                if reason[1] == "UNAVAILABLE":
                    due = min(due, heard + TRYING_AGAIN)

    def _read(self, text, worker):
        """Whether it is another version."""
        if is_news := self.see(text, worker):
            self.changed_at = time.time()
            self.deserted = self.screen.version >= self.deserts_at
            if "seat" in self.screen.attributes:
                self.seat = int(self.screen.attributes["seat"])
        return is_news

    def _thought(self):
        return self._random.expovariate(1 / THINK)

    def _chance(self, share):
        return self._random.random() < share

    async def _act(self, socket):
        """Whether another tap follows."""
        message, *later = self._next_messages() or [None]
        if message is None:
            return False
        text = json.dumps(message)
        await socket.send(text)
        if later:
            del self._plan[0]
        elif self._chance(REPEATING):
            await socket.send(text)
        elif self._chance(CUTTING):
            socket.transport.abort()
        return bool(later)

    def _next_messages(self):
        attributes, fragments = self.screen.attributes, self.screen.fragments
        if "owes-nonce" in attributes:
            return [{"type": "nonce", "nonce": f"{self._random.getrandbits(64):x}"}]
        if self.is_away:
            return [{"type": "back"}]
        if "mine" in attributes:
            if self._planned_in != self.turn:
                self._plan, self._planned_in = self._plan_turn(), self.turn
            return self._plan
        for button, place in (("start", "room"), ("next", "next")):
            if f'data-send="{button}"' in fragments.get(place, ""):
                return [{"type": button}]
        return []

    def _plan_turn(self):
        screen = self.screen
        legal, at = screen.legal, {"version": screen.version}
        # Low bids, or every auction would end at the highest.
        move = self._random.choice(legal[:3] if screen.phase == "bid" else legal)
        select = [{"type": "select", "move": move, **at}] if self._chance(SELECTING) else []
        dozes = self._chance(self._dozing) and not self._soak.is_ending
        self._dozing = DOZING_ON if dozes else DOZING
        if dozes:
            if select:
                self.left_selected.append((time.time(), self.position_of(move), move))
            return select
        if screen.phase == "bury":
            return [*select, self._burying(move) | at]
        self._unburied = 0
        may_claim = "data-claim" in screen.fragments["prompt"]
        if may_claim and self._chance(CLAIMING):
            self.note_sending(CLAIM)
            return [{"type": "claim", **at}]
        self.note_sending(move)
        if len(legal) == 1 and not may_claim:
            return [{"type": "move", "move": move, "forced": True, **at}]
        return [*select, {"type": "move", "move": move, **at}]

    def _burying(self, card):
        kitty = self.screen.fragments["kitty"]
        buried = re.search(r'data-buried="([^"]*)"', kitty)[1].split()
        if buried and self._unburied < MOST_UNBURIED and self._chance(UNBURYING):
            self._unburied += 1
            self.note_unburying(card := self._random.choice(buried))
            return {"type": "unbury", "move": card}
        if self._chance(0.5):
            self.note_sending(card)
            return {"type": "move", "move": card}
        wanted = int(re.search(r'data-size="(\d+)"', kitty)[1]) - len(buried)
        self.note_sending(*(cards := self._random.sample(self.screen.legal, wanted)))
        return {"type": "bury", "cards": cards}
