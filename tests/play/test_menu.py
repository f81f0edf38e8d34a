"""The table's menu on a small phone."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("language", ["ar", "tr"])
def test_the_first_level_fits_and_leaves_the_hash_and_the_keys_below(new_player, language):
    player = new_player(language).play_bots()
    player.await_turn()
    menu = player.page.locator("#menu")
    for _ in range(2):
        player.press("[data-opens=menu]")
        expect(menu.locator("[data-send=pause]")).to_be_visible()
        assert menu.evaluate("menu => menu.scrollHeight <= menu.clientHeight")
        for deeper in ("#commitment", ".key-list summary"):
            expect(menu.locator(deeper)).to_be_hidden()
        player.press(".more > summary")
        expect(menu.locator("#commitment")).to_be_visible()
        expect(menu.locator("[data-send=pause]")).to_be_hidden()
        player.press("#menu .close")
