"""Cards that are dragged, chosen ahead, or played by themselves."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LEGAL, SELECTED
from tests.browser.finger import Finger, spot_of
from tests.browser.test_silent_cuts import Line
from tests.harness.client import TableScreen
from tests.offline.driver import OfflinePlayer
from tests.play.gestures import play_match

BARRED = "#hand [aria-disabled=true]"
# Longer than a press can be late, and than a forced card waits when playing alone.
A_WHILE_MS = 1200
# At the very moment at which a card leaves the hand, so that no machine is too slow for it.
_TAP_LATE = """(taps) => {
  const hand = document.getElementById("hand"), held = hand.children.length;
  new MutationObserver((_, observer) => {
    if (hand.children.length === held) return;
    observer.disconnect();
    for (let tap = 0; tap < taps; tap++) hand.querySelector(".card").click();
  }).observe(document.getElementById("table"), { attributes: true });
}"""
_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Gate:
    """Holds frames back, so that a test can act between two turns and knows the next one."""

    def __init__(self, player):
        self.player, self.page, self.ahead, self.held = player, player.page, TableScreen(), None
        self.page.route_web_socket("**/ws/t/**", self._relay)

    def _relay(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._receive)

    def _receive(self, frame):
        self.ahead.apply(frame)
        # A frame of the turn that is ending, such as a resumed match's, may come at any time.
        if self.held is None or frame == "{}" or self.ahead.attributes["turn"] == self._ending:
            self._socket.send(frame)
        else:
            self.held.append(frame)

    def close_until_next_turn(self, view, act):
        self.held, self._ending = [], view["turn"]
        act()
        while self.ahead.attributes["turn"] == view["turn"] or not self.ahead.legal:
            self.page.wait_for_timeout(20)

    def show_one(self):
        self._socket.send(self.held.pop(0))

    def open(self):
        while self.held:
            self.show_one()
        self.held = None

    def stop_between_turns(self, taps=0):
        """Play on until a card has just gone, and the next turn has legal and barred cards."""
        while True:
            view = self.player.reach_first_card()

            def act(view=view):
                self.player.move(view)

            self.close_until_next_turn(view, act)
            barred = [card for card in self.ahead.hand if card not in self.ahead.legal]
            if self.ahead.phase == "play" and barred and "data-mine" not in self.held[0]:
                self.page.evaluate(_TAP_LATE, taps)
                self.show_one()
                self.page.wait_for_selector("#table:not([data-mine])")
                self.page.wait_for_timeout(A_WHILE_MS)
                return self.ahead.legal[0], barred[0]
            self.open()


def reach(player, legal):
    """A turn with barred cards, and a number of legal ones for which `legal` holds."""
    page = player.page
    return player.play_until(
        lambda view: (
            view["phase"] == "play"
            and page.locator(BARRED).count()
            and not page.locator("[data-claim]").count()
            and legal(page.locator(LEGAL).count())
        )
    )


def let_forced_cards_play(player):
    player.page.locator("[data-preference=playForced]").evaluate("box => box.click()")


def await_gone(player, card):
    expect(player.page.locator(f"#hand #c{card}")).to_have_count(0)


@pytest.mark.slow
def test_a_whole_ihaleli_match_takes_at_most_130_gestures(new_page, site):
    count = play_match(new_page(reduced_motion="reduce"), site)
    assert count.deals >= 8
    assert count.gestures == 1 + count.cards_by_hand + 2 * count.bids_and_trumps + count.claims
    # A tie adds deals.
    assert count.gestures * 8 / count.deals <= 130


@pytest.mark.smoke
def test_a_card_follows_the_finger_and_plays_only_when_thrown_at_the_felt(new_player):
    guest = new_player().play_bots("ihaleli")
    page, finger, view = guest.page, Finger(guest.page), reach(guest, lambda count: count > 1)
    card, before = page.locator(f"#c{view['choice']}"), len(guest.sent)
    home = card.bounding_box()

    sideways = 90 if view["spot"][0] < 180 else -90
    finger.down(view["spot"]).slide(sideways, 30, seconds=0.06).lift()
    finger.down(view["spot"]).slide(0, 120)
    expect(page.locator("[data-dragging=plays]")).to_have_count(1)
    assert card.bounding_box()["y"] < home["y"] - 100
    finger.slide(0, -100).lift()
    finger.down(spot_of(page, page.locator(BARRED).first.get_attribute("data-move")))
    finger.slide(0, 120)
    expect(page.locator("[data-dragging=barred]")).to_have_count(1)
    finger.lift()
    expect(page.locator("#notice")).to_contain_text("You ")
    assert card.bounding_box() == pytest.approx(home, abs=1)
    assert guest.sent[before:] == []

    finger.down(view["spot"]).slide(8, 10).lift()
    expect(page.locator(SELECTED)).to_have_attribute("data-move", view["choice"])
    while not guest.sent[before:]:
        page.wait_for_timeout(20)
    finger.flick(spot_of(page, view["choice"]))
    await_gone(guest, view["choice"])
    assert [message["type"] for message in guest.sent[before:]] == ["select", "move"]


def test_a_mouse_drag_outlasts_the_frames_that_bring_the_turn(new_player):
    guest = new_player(phone=False, has_touch=True)
    gate, page = Gate(guest), guest.page
    guest.play_bots("ihaleli")
    legal, _ = gate.stop_between_turns()
    (x, y), before = spot_of(page, legal), len(guest.sent)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 200, steps=3)
    gate.open()
    guest.await_turn()
    assert page.locator(f"#c{legal}").bounding_box()["y"] < y - 200
    page.mouse.up()
    await_gone(guest, legal)
    assert [message["move"] for message in guest.sent[before:]] == [legal]


def test_a_card_chosen_ahead_is_private_can_be_taken_back_and_is_played_if_legal(new_player):
    guest = new_player()
    gate, page = Gate(guest), guest.page
    guest.play_bots("ihaleli")
    legal, barred = gate.stop_between_turns(taps=1)
    before = len(guest.sent)
    assert page.locator(SELECTED).count() == 0
    for take_back in (lambda: guest.press(SELECTED), lambda: page.keyboard.press("Escape")):
        page.locator(f"#c{barred}").press("Enter")
        expect(page.locator("#ahead[role=status]")).to_contain_text("plays next")
        take_back()
        expect(page.locator("#ahead")).to_contain_text("stays in your hand")
        assert page.locator(SELECTED).count() == 0
    page.touchscreen.tap(*spot_of(page, barred))
    Finger(page).flick(spot_of(page, legal))
    expect(page.locator(SELECTED)).to_have_attribute("data-move", legal)
    expect(page.locator(SELECTED)).to_have_attribute("aria-disabled", "true")
    assert guest.sent[before:] == []
    guest.answered(gate.ahead.attributes)
    gate.open()
    await_gone(guest, legal)
    assert guest.sent[before:] == [
        {"type": "move", "move": legal, "version": guest.sent[-1]["version"]}
    ]

    _, barred = gate.stop_between_turns()
    before = len(guest.sent)
    page.touchscreen.tap(*spot_of(page, barred))
    gate.open()
    expect(page.locator("#notice")).to_contain_text("was not played. You ")
    assert (guest.sent[before:], page.locator(SELECTED).count()) == ([], 0)


def test_a_forced_card_waits_for_a_hidden_page_and_a_late_tap_chooses_nothing(new_player):
    guest = new_player()
    gate, page = Gate(guest), guest.page
    view = reach(guest.play_bots("ihaleli"), lambda count: count == 1)
    before = len(guest.sent_values("move"))
    page.evaluate(_HIDE, True)
    let_forced_cards_play(guest)
    page.wait_for_timeout(A_WHILE_MS)
    assert len(guest.sent_values("move")) == before

    gate.close_until_next_turn(view, lambda: page.evaluate(_HIDE, False))
    expect(page.locator("#forced[role=status]")).to_contain_text("can be played")
    assert guest.sent_values("move")[before:] == [view["choice"]]
    assert gate.ahead.attributes["own-moves"] == view["ownMoves"]
    # This site has no pause after a trick, which a real one has if the next lead is the player's.
    gate.held[0] = gate.held[0].replace("data-mine", 'data-pause="1300" data-mine')
    page.evaluate(_TAP_LATE, 1)
    gate.show_one()
    await_gone(guest, view["choice"])
    assert page.locator(SELECTED).count() == 0
    expect(page.locator("#news, #notice")).to_have_text(["", ""])


def test_a_forced_card_outlasts_a_cut_and_says_nothing_if_another_tab_was_first(new_player):
    guest = new_player()
    line = Line(guest.page)
    view = reach(guest.play_bots("ihaleli"), lambda count: count == 1)
    line.cut()
    let_forced_cards_play(guest)
    line.until(lambda: line.sent)
    let_forced_cards_play(guest)
    line.mend()
    await_gone(guest, view["choice"])
    [move] = [message for message in line.arrived if message["type"] == "move"]
    assert (move["move"], move["forced"]) == (view["choice"], True)

    guest.page.evaluate("""() => document.addEventListener("htmx:ws:after:message:incoming",
      ({ detail }) => (window.refused ||= detail.message.data.includes("STALE")))""")
    line.server.send(json.dumps(move))
    guest.page.wait_for_function("() => window.refused")
    assert guest.page.inner_text("#notice") == ""


def test_offline_too_a_card_is_flicked_and_a_forced_one_plays_itself(new_page, site):
    player = OfflinePlayer(new_page(reduced_motion="reduce"), site.url)
    player.visit("/offline/").choose("ihaleli")
    view = reach(player, lambda count: count > 1)
    Finger(player.page).flick(view["spot"])
    await_gone(player, view["choice"])
    view = reach(player, lambda count: count == 1)
    let_forced_cards_play(player)
    await_gone(player, view["choice"])
    assert any(view["choice"] in deal["moves"] for deal in player.saved("ihaleli")["deals"])
