"""A table for three, its kitty and its tray, on screens of every shape."""

import pytest
from playwright.sync_api import expect

from tables.board.frames import Screen
from tables.rules.ruleset import GOMMELI
from tests.board.test_layout import _REACH, SCREENS, assert_clear, show
from tests.steps.states import advanced, dealt, expired, moved

_ALWAYS = ".plate, .call, .trump, .kitty, #hand, .tool"


@pytest.mark.slow
def test_nothing_covers_anything_from_the_auction_to_the_play(new_player):
    player, screen = new_player(), Screen()
    player.play_bots("gommeli").await_turn()
    player.press("[data-dismiss=all]")
    page = player.page
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.reload()

    bidding = dealt(GOMMELI.with_rules(blind_bury=False, lowest_bid=6))
    burying = moved(moved(moved(moved(bidding)), "16"))
    taken = advanced(dealt(GOMMELI), lambda table: table.match.deal.kitty_taken)
    playing = advanced(taken, lambda table: len(table.match.deal.trick.cards) == 2)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for table, parts, cards in (
            (bidding, "#choices button", 16),
            (burying, ".tray", 20),
            (expired(burying), ".tray, #news p", 19),
            (taken, ".fresh-kitty", 16),
            (playing, ".slot", 16),
        ):
            show(page, screen, table, table.chooser)
            assert_clear(page, parts)
            assert_clear(page, f"{_ALWAYS}, {parts}")
            reach = page.evaluate(_REACH)
            assert len(reach) == cards
            assert all(across >= 30 and down >= 44 for _, across, down in reach), (width, reach)


@pytest.mark.slow
def test_the_kitty_is_announced_from_one_place_once_a_bid_has_pips(new_player):
    player = new_player()
    player.play_bots("gommeli").await_turn()
    page = player.page
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.reload()

    def declarer_has_a_trick(table):
        deal = table.match.deal
        return deal.kitty_taken and deal.taken[deal.declarer]

    table = advanced(dealt(GOMMELI), declarer_has_a_trick)
    show(page, Screen(), table, table.chooser)
    expect(page.locator(".goal .taken").first).to_be_attached()
    expect(page.locator("[data-spoken*='took the kitty']")).to_have_class("spread fresh-kitty")
