"""Real touches that move. They carry their own times, so a slow machine cannot slow them."""

import time

_STEPS = 4


class Finger:
    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)
        self._spot, self._at = (0, 0), 0

    def _send(self, type, *spots):
        points = [{"x": x, "y": y} for x, y in spots]
        event = {"type": type, "touchPoints": points, "timestamp": self._at}
        self._session.send("Input.dispatchTouchEvent", event)

    def down(self, spot):
        self._spot, self._at = spot, time.time()
        self._send("touchStart", spot)
        return self

    def slide(self, right, up, seconds=0.6):
        for _ in range(_STEPS):
            self._spot = (self._spot[0] + right / _STEPS, self._spot[1] - up / _STEPS)
            self._at += seconds / _STEPS
            self._send("touchMove", self._spot)
        return self

    def lift(self):
        self._send("touchEnd")

    def flick(self, spot):
        self.down(spot).slide(4, 40, seconds=0.06).lift()


def spot_of(page, move):
    """A part of that choice which no neighbour covers."""
    box = page.locator(f'button[data-move="{move}"]').bounding_box()
    return box["x"] + box["width"] * 0.35, box["y"] + box["height"] * 0.35
