"""The home page on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.harness.client import Visitor
from tests.harness.server import Server


@pytest.fixture
def own_site():
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        yield server


def test_five_games_start_above_the_fold_and_the_lobby_comes_when_it_fills(new_player, own_site):
    onlooker = new_player("en", own_site).visit("/").page
    expect(onlooker.locator("#lobby")).to_be_hidden()
    Visitor(own_site.url).open_table(listed="true")
    expect(onlooker.locator("#lobby")).to_contain_text("Open tables")
    assert "Matches to watch" not in onlooker.inner_text("#lobby")

    for language, game in (("ar", "esli"), ("en", "kozmaca"), ("tr", "gommeli")):
        player = new_player(language, own_site).visit(f"/new/?solo=true&variant={game}")
        player.page.fill("[name=deals]", "3")
        with player.connecting():
            player.press("[data-open-table]")
        assert player.await_turn()["phase"] == "bid"
        page = player.visit("/").page
        expect(page.locator("[data-resume]")).to_be_visible()
        expect(page.locator("[data-play-bots]")).to_have_count(5)
        for button in page.locator("[data-play-bots]").all():
            expect(button).to_be_in_viewport(ratio=1)
