"""Koz Maça in a real browser: the warning before a 0, and each seat's standing."""

import pytest
from playwright.sync_api import expect

from tables.rules.ruleset import KOZMACA
from tables.rules.scoring import safe_tricks
from tests.browser.audit import Auditor

pytestmark = pytest.mark.slow

WARNING = "Careful: 0 wins 50, but one trick loses 50."
_SEATS = """() => [...document.querySelectorAll(".edge")].map((seat) => [
  Number(seat.querySelector("[data-bid]").dataset.bid),
  Number(seat.querySelector("[data-won]").dataset.won),
  seat.querySelector(".goal").dataset.state,
  seat.querySelector(".standing").textContent,
])"""
_WORDS = {
    "short": "needs more",
    "safe": "safe",
    "brink": "one more trick is too many",
    "over": "Too many",
    "under": "Too few",
}


def standing(bid, tricks, left):
    safe = safe_tricks(KOZMACA, bid)
    if tricks in safe:
        return "safe" if tricks + 1 in safe else "brink"
    if tricks > bid:
        return "over"
    return "short" if tricks + left >= bid else "under"


def test_a_zero_is_warned_of_and_every_seats_standing_follows_its_tricks(new_player):
    player, auditor = new_player(), Auditor()
    page = auditor.equip(player.page)
    view = player.open_table("kozmaca").start().await_turn()
    expect(page.locator(".trump")).to_contain_text("spades")
    expect(page.locator(".pointer p:visible")).to_contain_text("Spades are trump.")
    player.press('[data-move="3"]')
    expect(page.locator("#meaning")).to_have_text("You must take from 3 to 5 tricks.")
    player.press('[data-move="0"]')
    expect(page.locator("#meaning")).to_have_text(WARNING)
    auditor.check(page, "warning")
    assert player.sent_values("move") == []
    player.press('[data-move="0"]')
    player.answered(view)

    while (view := player.await_turn())["phase"] != "over":
        # A tie brings another deal, in which nobody has a standing until the bids are in.
        seats = page.evaluate(_SEATS) if view["phase"] == "play" else []
        left = 13 - sum(tricks for _, tricks, *_ in seats)
        for bid, tricks, state, words in seats:
            assert state == standing(bid, tricks, left)
            assert words.endswith(_WORDS[state])
        if left == 4:
            auditor.check(page, "ranges")
        player.move(view)
    assert page.inner_text(".bottom .goal b") == "0"
    assert not page.locator("[data-declarer]").count()
    assert player.totals() == player.download_record()[1]["totals"]
    auditor.report()


def test_a_mouse_is_warned_before_its_first_click_and_needs_two(new_player):
    player = new_player(phone=False).play_bots("kozmaca")
    player.await_turn()
    player.page.hover('[data-move="0"]')
    expect(player.page.locator("#meaning")).to_have_text(WARNING)
    player.press('[data-move="0"]')
    expect(player.page.locator('[data-move="0"]')).to_have_attribute("aria-pressed", "true")
    assert player.sent_values("move") == []
