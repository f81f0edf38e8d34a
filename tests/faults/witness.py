"""What a page was shown and what it sent, which the checks set against the database."""

import re
import time
from typing import NamedTuple

from tests.harness.client import TableScreen

# As in static/js/socket.js.
SILENCE, FIRST_DELAY, LONGEST_DELAY = 4.5, 0.3, 2.5
# Stands for a claim among the moves.
CLAIM = "claim"

_VERSION = re.compile(r'data-version="(\d+)"')
_DEAL_NUMBER = re.compile(r"(?:^|>)[^<\d]*(\d+)")


class Position(NamedTuple):
    """Names one turn of a match, from what a page shows and not from its version."""

    deal: int
    phase: str
    # Whose card or bid it is. A declarer also plays the open hand's.
    seat: int
    # The cards that the seat holds or the calls that are left, which both only fall. Cards may be
    # buried in any order and taken back, so there it is the card.
    mark: int | str


class Frame(NamedTuple):
    at: float
    worker: int
    version: int
    text: str


class Witness:
    """With no `seat` it only watches. `sent` and `acknowledged` hold positions and their moves."""

    def __init__(self, visitor, code, seat):
        self.visitor, self.code, self.seat = visitor, code, seat
        self.screen = TableScreen()
        self.frames, self.sent, self.acknowledged = [], [], []
        # It was closed for good before the end.
        self.deserted = False
        self._unanswered, self._sent_in, self._own_moves = [], None, 0

    def __str__(self):
        return f"{'a spectator' if self.seat is None else f'seat {self.seat}'} at {self.code}"

    @property
    def turn(self):
        return int(self.screen.attributes["turn"])

    @property
    def is_away(self):
        return 'data-send="back"' in self.screen.fragments["choices"]

    def note(self, text, worker):
        version = _VERSION.search(text)
        shown = int(version[1]) if version else self.screen.version
        self.frames.append(Frame(time.time(), worker, shown, text))

    def see(self, text, worker):
        """Whether it is another version."""
        before = self.screen.attributes.get("version")
        self.screen.apply(text)
        self.note(text, worker)
        if self._unanswered and self.turn != self._sent_in:
            # A page too tells by this count whether its move arrived.
            if int(self.screen.attributes["own-moves"]) > self._own_moves:
                self.acknowledged += self._unanswered
            self._unanswered = []
        return self.screen.attributes["version"] != before

    def note_sending(self, *moves):
        """Those of one message, in the turn that is on the screen."""
        self._unanswered = [(self.position_of(move), move) for move in moves]
        self._sent_in, self._own_moves = self.turn, int(self.screen.attributes["own-moves"])
        self.sent += self._unanswered

    def note_unburying(self, card):
        buried = self.position_of(card), card
        self.acknowledged = [each for each in self.acknowledged if each != buried]

    def position_of(self, move):
        screen, seat = self.screen, self.seat
        if screen.phase == "bury":
            mark = move
        elif screen.phase != "play":
            mark = len(screen.legal)
        elif screen.attributes.get("to-play") == "top":
            seat, mark = (seat + 2) % 4, screen.fragments["open-top"].count("data-move=")
        else:
            mark = len(screen.hand)
        deal = int(_DEAL_NUMBER.search(screen.fragments["deal"])[1])
        return Position(deal, screen.phase, seat, mark)


def position_in(deal, number, move):
    """What `Witness.position_of` gives on the page of whoever chooses this move of a record."""
    marks = {"bury": move, "play": len(deal.hands[deal.to_act])}
    phase = deal.phase.value
    return Position(number, phase, deal.to_act, marks.get(phase, len(deal.legal())))
