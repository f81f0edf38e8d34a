import pytest
from playwright.sync_api import expect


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
