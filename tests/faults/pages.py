"""A person at a table, who reconnects as a page does and notes all that they send and see."""

import json
import re
import time
from contextlib import ExitStack, suppress
from random import Random
from threading import Event, Thread
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.harness.client import TableScreen

# As in static/js/socket.js.
SILENCE, FIRST_DELAY, LONGEST_DELAY = 4.5, 0.3, 2.5
_GLANCE = 0.05


class Position(NamedTuple):
    """Names one of a seat's turns. Nobody here bids twice in a deal."""

    deal: int
    phase: str
    cards_held: int


class Frame(NamedTuple):
    at: float
    worker: int
    version: int
    text: str


class Page(Thread):
    """With no `seat` it only watches. A lost socket is opened again on the other worker."""

    def __init__(self, visitor, code, seat, urls, worker):
        super().__init__(daemon=True)
        self.visitor, self.code, self.seat = visitor, code, seat
        self.urls, self.worker = urls, worker
        self.screen = TableScreen()
        self.think = 0.25
        # Sends each move to both workers at once.
        self.doubles = False
        # Once, from the third trick on, it holds its card until this attribute of #table changes:
        # "version" waits for a fresh clock or a timeout, and "turn" for a timeout.
        self.awaits, self.pondering = None, Event()
        self.frames, self.sent, self.acknowledged, self.close_codes = [], [], [], []
        self.refusals = 0
        self.leaving = Event()
        self._pondered, self._unanswered = ("", ""), None
        self._random = Random(seat)

    def __str__(self):
        return f"{'a spectator' if self.seat is None else f'seat {self.seat}'} at {self.code}"

    def run(self):
        delay = FIRST_DELAY
        while not self.leaving.is_set():
            with suppress(OSError, WebSocketException), ExitStack() as stack:
                workers = [self.worker, 1 - self.worker][: 1 + self.doubles]
                sockets = [stack.enter_context(self._connect(worker)) for worker in workers]
                delay = FIRST_DELAY
                try:
                    self._play(sockets)
                except ConnectionClosed as closed:
                    self.close_codes.append(closed.rcvd.code if closed.rcvd else 1006)
            if not self.leaving.wait(delay):
                self.worker, delay = 1 - self.worker, min(2 * delay, LONGEST_DELAY)

    def _connect(self, worker):
        self.visitor.url = self.urls[worker]
        return self.visitor.open_socket(
            f"/ws/t/{self.code}/", open_timeout=2 * SILENCE, close_timeout=0.1, ping_interval=None
        )

    def _play(self, sockets):
        heard, due, first = time.monotonic(), None, True
        while not self.leaving.is_set() and time.monotonic() - heard < SILENCE:
            try:
                text = sockets[0].recv(_GLANCE if due is None else min(self.think, _GLANCE))
            except TimeoutError:
                if due is not None and time.monotonic() >= due:
                    self._act(sockets)
                    due = None
            else:
                heard = time.monotonic()
                # A refusal that repeats the view means "try again" only if the site was down.
                if self._see(text) or "UNAVAILABLE" in text or first:
                    due, first = heard + self.think, False
            for socket in sockets[1:]:
                with suppress(TimeoutError):
                    while True:
                        self._note(socket.recv(0), 1 - self.worker)

    def _note(self, text, worker):
        version = re.search(r'data-version="(\d+)"', text)
        shown = int(version[1]) if version else self.screen.version
        self.frames.append(Frame(time.time(), worker, shown, text))
        self.refusals += "data-reason=" in text

    def _see(self, text):
        """Whether it is another version."""
        before = self.screen.attributes.get("version")
        self.screen.apply(text)
        self._note(text, self.worker)
        if self._unanswered and self._turn != self._unanswered[0]:
            # The table has moved on, and does not say that this seat's time ran out.
            name = re.search(r"<bdi>.*?</bdi>", self.screen.fragments["seat-bottom"])[0]
            if name not in self.screen.fragments["news"] and not self._is_away:
                self.acknowledged.append(self._unanswered[1:])
            self._unanswered = None
        return self.screen.attributes["version"] != before

    @property
    def _turn(self):
        return int(self.screen.attributes["turn"])

    @property
    def _is_away(self):
        return 'data-send="back"' in self.screen.fragments["choices"]

    def _act(self, sockets):
        if message := self._message():
            for socket in sockets:
                socket.send(json.dumps(message))

    def _message(self):
        screen = self.screen
        if "owes-nonce" in screen.attributes:
            return {"type": "nonce", "nonce": "c0ffee"}
        if self._is_away:
            return {"type": "back"}
        if not screen.legal or self._is_pondering():
            return None
        if not self._unanswered:
            deal = int(re.search(r"Deal (\d+)", screen.fragments["deal"])[1])
            # The lowest bid makes for a short match.
            move = screen.legal[0] if screen.phase == "bid" else self._random.choice(screen.legal)
            self._unanswered = (self._turn, Position(deal, screen.phase, len(screen.hand)), move)
            self.sent.append(self._unanswered[1:])
        return {"type": "move", "move": self._unanswered[2], "version": screen.version}

    def _is_pondering(self):
        screen = self.screen
        if self.awaits and screen.phase == "play" and 1 < len(screen.hand) < 12:
            self._pondered, self.awaits = (self.awaits, screen.attributes[self.awaits]), None
            self.pondering.set()
        return self._pondered in screen.attributes.items()
