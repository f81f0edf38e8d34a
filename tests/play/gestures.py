"""Counts the touches in whole İhaleli matches on a phone, with the default preferences."""

import argparse
from random import Random
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tables import storage
from tables.bots.levels import LEVELS
from tables.perspective import perspective
from tables.rules.cards import DECK
from tables.rules.ruleset import IHALELI
from tests.browser.driver import LEGAL, Player
from tests.browser.finger import Finger, spot_of
from tests.harness.browser import PHONE, chromium_path
from tests.harness.server import Server
from tests.steps.states import unstarted

# The page does the counting, so that no touch can go uncounted.
_COUNT = """addEventListener("pointerdown",
  () => (sessionStorage.touches = Number(sessionStorage.touches ?? 0) + 1), true)"""


class Count(NamedTuple):
    gestures: int
    deals: int
    cards_by_hand: int
    bids_and_trumps: int
    forced: int
    claims: int


def _position(server, code):
    [(seed, state)] = server.sql(f"SELECT seed, state FROM tables_table WHERE code = '{code}'")
    return storage.restore(unstarted(IHALELI)._replace(seed=seed), state).match


def play_match(page, server, flicking=True):
    """From the home page to the result. The player bids and plays as `steady` would, and claims."""
    page.add_init_script(_COUNT)
    player = Player(page, server.url, play_forced=True).play_bots("ihaleli")
    finger, code = Finger(page), page.url.split("/")[-2]
    while (view := player.await_turn())["phase"] != "over":
        player.answered(view)
        if page.locator("[data-claim]").count():
            player.press("[data-claim]")
            continue
        if page.locator(LEGAL).count() == 1:
            continue
        seen = perspective(_position(server, code), int(view["seat"]))
        spot = spot_of(page, LEVELS["steady"](seen, Random(0)))
        if flicking and view["phase"] == "play":
            finger.flick(spot)
        else:
            page.touchscreen.tap(*spot)
            page.touchscreen.tap(*spot)
    moves = [message for message in player.sent if message["type"] == "move"]
    forced = sum("forced" in message for message in moves)
    deals = len(_position(server, code).results)
    cards = sum(message["move"] in DECK and "forced" not in message for message in moves)
    claims = sum(message["type"] == "claim" for message in player.sent)
    touches = int(page.evaluate("sessionStorage.touches"))
    return Count(touches, deals, cards, len(moves) - cards - forced, forced, claims)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5)
    parser.add_argument("--taps", action="store_true", help="tap each card twice, and never flick")
    options = parser.parse_args()
    with Server({"BATAK_PAUSE_SCALE": 0}) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for _ in range(options.matches):
            with browser.new_context(**PHONE, reduced_motion="reduce") as context:
                print(play_match(context.new_page(), server, not options.taps), flush=True)


if __name__ == "__main__":
    main()
