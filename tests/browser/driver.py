"""A person at a table in a real browser, who acts only by touch or mouse."""

import json
import subprocess
from contextlib import contextmanager

from tests.harness.client import PASSWORD
from tests.harness.server import BATAK

LEGAL = "button[data-move][aria-disabled=false]"
SELECTED = "button[data-move][aria-pressed=true]"

# Unless the player has chosen, as a test may. Some pages have no storage.
_PLAY_FORCED_BY_HAND = "try { localStorage['batak:playForced'] ??= 'false' } catch {}"
# One round trip a move keeps whole matches quick.
_LOOK = """(legal) => {
  const choices = [...document.querySelectorAll(legal)];
  const choice = choices.find((button) => button.dataset.move === "pass") ?? choices[0];
  const box = choice?.getBoundingClientRect();
  return {
    ...document.getElementById("table").dataset,
    cards: document.querySelectorAll("#hand .card").length,
    choice: choice?.dataset.move,
    // A neighbour may cover a card's right and lower parts.
    spot: box && [box.x + box.width * 0.35, box.y + box.height * 0.35],
  };
}"""
_AWAIT_TURN = f"""([legal, after]) => {{
  const view = ({_LOOK})(legal);
  // Where a choice is while it flies in says nothing of where a tap will find it.
  const moving = () => document.getAnimations().some(({{ effect, playState }}) =>
    playState === "running" && effect.getComputedTiming().endTime < Infinity
    && effect.target.contains(document.querySelector(`button[data-move="${{view.choice}}"]`)));
  const ready = view.phase === "over" || (view.spot && view.turn !== after && !moving());
  return ready && JSON.stringify(view);
}}"""


class Player:
    def __init__(self, page, url, play_forced=False):
        """A turn waits while a test looks at it, unless `play_forced` keeps the site's default."""
        self.page, self.url, self._play_forced = page, url, play_forced
        if not play_forced:
            page.add_init_script(_PLAY_FORCED_BY_HAND)
        self.sent = []
        self._answered = None
        page.on("websocket", lambda socket: socket.on("framesent", self._note_sent))

    def _note_sent(self, frame):
        self.sent.append(json.loads(frame))

    def sent_values(self, type):
        """The moves or the nonces that this page has sent."""
        return [message[type] for message in self.sent if message["type"] == type]

    def visit(self, url):
        self.page.goto(url if "//" in url else self.url + url)
        self._answered = None
        return self

    def second_tab(self):
        tab = Player(self.page.context.new_page(), self.url, self._play_forced)
        return tab.visit(self.page.url)

    def sign_up(self, name, password=PASSWORD):
        fields = {"username": name, "password1": password, "password2": password}
        return self.visit("/accounts/signup/")._enter(fields, "[data-sign-up]")

    def sign_in(self, name, password=PASSWORD):
        fields = {"login": name, "password": password}
        return self.visit("/accounts/login/")._enter(fields, "[data-sign-in]")

    def _enter(self, fields, button):
        for name, value in fields.items():
            self.page.fill(f"[name={name}]", value)
        self.press(button)
        self.page.wait_for_selector("[data-account]")
        return self

    def play_bots(self, variant="classic"):
        self.visit("/").press(f"[data-play-bots={variant}]")
        self.page.wait_for_url("**/t/*/")
        return self

    def open_table(self, variant="classic", length=1):
        self.visit(f"/new/?variant={variant}")
        self.page.fill("[name=target]" if variant == "classic" else "[name=deals]", str(length))
        with self.connecting():
            self.press("[data-open-table]")
        return self

    @contextmanager
    def connecting(self):
        """Ends when a socket opened inside it has had a frame, however early that came."""
        frames = []

        def listen(socket):
            socket.on("framereceived", lambda frame: frames.append(frame))
            return True

        with self.page.expect_websocket(listen) as opening:
            yield
        if not frames:
            opening.value.wait_for_event("framereceived")

    def start(self):
        self.press("[data-send=start]")
        return self

    def press(self, selector):
        target = self.page.locator(selector).first
        # Playwright would otherwise wait for a barred card to become playable.
        target.wait_for()
        if self.page.evaluate("navigator.maxTouchPoints"):
            target.tap(force=True)
        else:
            target.click(force=True)

    def look(self):
        return self.page.evaluate(_LOOK, LEGAL)

    def await_turn(self):
        """The view at this player's next turn, or at the end of the match."""
        found = self.page.wait_for_function(_AWAIT_TURN, arg=[LEGAL, self._answered], polling=10)
        return json.loads(found.json_value())

    def move(self, view):
        """Tap twice on a pass, or else on the first legal choice."""
        self._answered = view["turn"]
        self.page.touchscreen.tap(*view["spot"])
        self.page.touchscreen.tap(*view["spot"])

    def answered(self, view):
        """The turn in `view` is being answered some other way."""
        self._answered = view["turn"]

    def move_if_asked(self):
        view = self.look()
        if view["spot"] and view["turn"] != self._answered:
            self.move(view)
        return view

    def play_until(self, condition=lambda view: view["phase"] == "over"):
        while not condition(view := self.await_turn()):
            assert view["phase"] != "over", "The match ended first."
            self.move(view)
        return view

    def reach_first_card(self):
        return self.play_until(lambda view: view["phase"] == "play")

    def hand(self):
        return self.page.locator("#hand .card").evaluate_all("all => all.map(c => c.dataset.move)")

    def totals(self):
        row = "#outcome [data-seat='{}'] .sum"
        seats = range(int(self.page.get_attribute(".stage", "data-seats")))
        return [int(self.page.inner_text(row.format(seat)).replace("−", "-")) for seat in seats]

    def download_record(self):
        """The record behind the page's link, and what `batak verify` makes of it."""
        with self.page.expect_download() as download:
            self.press("a[data-record]")
        path = download.value.path()
        verified = subprocess.run(
            [*BATAK, "verify", "--json", path], capture_output=True, check=True
        )
        return json.loads(path.read_text(encoding="utf-8")), json.loads(verified.stdout)
