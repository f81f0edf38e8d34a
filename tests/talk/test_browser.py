from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.harness.client import Visitor
from tests.harness.server import Server


@pytest.mark.serial
def test_a_phrase_shows_for_a_while_unless_muted(new_player):
    host = new_player().open_table("ihaleli")
    friend = new_player("ar").visit(host.page.url)
    expect(host.page.locator("#people li")).to_have_count(1)
    host.start().page.wait_for_selector("#table[data-phase=bid]")

    host.press(".corner[data-opens=talk]")
    host.press("[data-say=well_played]")
    expect(friend.page.locator(".said p")).to_contain_text("لعبة حلوة")
    expect(friend.page.locator(".said p")).to_have_count(0)

    friend.press(".corner[data-opens=talk]")
    friend.page.check("[data-preference=muteTalk]")
    host.press(".corner[data-opens=talk]")
    host.press("[data-say=tea]")
    expect(host.page.locator(".said p")).to_be_visible()
    expect(friend.page.locator(".said p")).to_have_count(1)
    expect(friend.page.locator(".said p")).to_be_hidden()


def test_there_is_nobody_to_talk_to_among_bots(new_player):
    player = new_player().play_bots()
    player.await_turn()
    expect(player.page.locator(".corner[data-opens=talk]")).to_be_hidden()


def test_a_rated_deal_of_partners_says_why_talk_is_off_until_it_ends(new_player):
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        friend = Visitor(server.url)
        code = friend.open_table("esli", deals=1)
        # Quick play would take ten seconds to start, and eight deals to end.
        server.sql("UPDATE tables_table SET rated = 1")
        player = new_player(server=server).visit(f"/t/{code}/")
        player.page.wait_for_selector("#table[data-seat]")
        with closing(friend.connect(code)) as page:
            page.send("start")
            player.page.wait_for_selector("#table[data-phase=bid]")
            page.send("say", phrase="tea")
            assert page.refusal() == "HUSHED"
        friend.post(f"/t/{code}/leave/")

        player.press(".corner[data-opens=talk]")
        expect(player.page.locator("#talk .hushed")).to_be_visible()
        expect(player.page.locator("[data-say]:visible")).to_have_count(0)
        player.page.keyboard.press("Escape")

        player.play_until()
        player.press(".result [data-opens=talk]")
        expect(player.page.locator("#talk .hushed")).to_be_hidden()
        player.press("[data-say=good_game]")
        expect(player.page.locator(".said p")).to_contain_text("Good game")
