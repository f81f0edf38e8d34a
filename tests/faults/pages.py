"""A person at a table, who reconnects as a page does and notes all that they send and see."""

import json
import time
from contextlib import ExitStack, suppress
from random import Random
from threading import Event, Thread

from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.faults.witness import FIRST_DELAY, LONGEST_DELAY, SILENCE, Witness

_GLANCE = 0.05


class Page(Witness, Thread):
    """A lost socket is opened again on the other worker."""

    def __init__(self, visitor, code, seat, urls, worker):
        Thread.__init__(self, daemon=True)
        Witness.__init__(self, visitor, code, seat)
        self.urls, self.worker = urls, worker
        self.think = 0.25
        # Sends each move to both workers at once.
        self.doubles = False
        # Once, from the third trick on, it holds its card until this attribute of #table changes:
        # "version" waits for a fresh clock or a timeout, and "turn" for a timeout.
        self.awaits, self.pondering = None, Event()
        self.close_codes = []
        self.leaving = Event()
        self._pondered = ("", "")
        self._random = Random(seat)

    @property
    def refusals(self):
        return sum("data-reason=" in frame.text for frame in self.frames)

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
                if self.see(text, self.worker) or "UNAVAILABLE" in text or first:
                    due, first = heard + self.think, False
            for socket in sockets[1:]:
                with suppress(TimeoutError):
                    while True:
                        self.note(socket.recv(0), 1 - self.worker)

    def _act(self, sockets):
        if message := self._message():
            for socket in sockets:
                socket.send(json.dumps(message))

    def _message(self):
        screen = self.screen
        if "owes-nonce" in screen.attributes:
            return {"type": "nonce", "nonce": "c0ffee"}
        if self.is_away:
            return {"type": "back"}
        if not screen.legal or self._is_pondering():
            return None
        if not self._unanswered:
            # The lowest bid makes for a short match.
            move = screen.legal[0] if screen.phase == "bid" else self._random.choice(screen.legal)
            self.note_sending(move)
        return {"type": "move", "move": self.sent[-1][1], "version": screen.version}

    def _is_pondering(self):
        screen = self.screen
        if self.awaits and screen.phase == "play" and 1 < len(screen.hand) < 12:
            self._pondered, self.awaits = (self.awaits, screen.attributes[self.awaits]), None
            self.pondering.set()
        return self._pondered in screen.attributes.items()
