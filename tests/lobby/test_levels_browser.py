"""Choosing the bots' level."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("language", "label"), [("en", "easy bot"), ("ar", "بوت مبتدئ")])
def test_the_level_beside_the_button_is_played_and_remembered(new_player, language, label):
    player = new_player(language).visit("/")
    page = player.page
    for button in page.locator("[data-play-bots]").all():
        expect(button).to_be_in_viewport(ratio=1)
    page.select_option("form:has([data-play-bots=ihaleli]) [name=level]", "easy")
    player.press("[data-play-bots=ihaleli]")
    expect(page.locator(".plate").get_by_role("img", name=label)).to_have_count(3, timeout=20_000)
    player.visit("/")
    expect(page.locator("form:has([data-play-bots=classic]) [name=level]")).to_have_value("easy")


def test_the_host_changes_one_bot_in_the_waiting_room(new_player):
    host = new_player().visit("/new/")
    page = host.page
    page.check("[name=level][value=easy]")
    with host.connecting():
        host.press("[data-open-table]")
    host.press("[data-send=bot][data-seat='2']")
    page.select_option("#level-2", "expert")
    expect(page.locator("#level-2 [selected]")).to_have_text("Expert", timeout=20_000)
    host.press("[data-send=start]")
    labels = ["easy bot", "easy bot", "expert bot"]
    expect(page.locator("#room > *")).to_have_count(0, timeout=20_000)
    assert sorted(tag.get_attribute("title") for tag in page.locator(".plate .tag").all()) == labels
