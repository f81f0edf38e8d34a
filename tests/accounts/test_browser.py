"""Accounts, as a person meets them in a browser."""

import pytest


def test_a_guest_plays_signs_up_and_still_has_the_match(new_player):
    player = new_player().open_table("ihaleli").start()
    player.reach_first_card()
    hand, code = player.hand(), player.page.url.split("/")[-2]

    player.sign_up("Şükrü").press("a.resume")
    player.page.wait_for_url(f"**/t/{code}/")
    assert player.hand() == hand
    assert "Şükrü" in player.page.inner_text("main")
    player.play_until()

    elsewhere = new_player().sign_in("ŞÜKRÜ").visit("/history/")
    assert elsewhere.page.locator(f"main a[href*='{code}']").count() >= 1


@pytest.mark.slow
def test_signing_out_in_one_tab_turns_the_table_in_another_into_a_spectators(new_player):
    player = new_player().sign_up("Lale").play_bots()
    player.await_turn()
    other_tab = player.second_tab().visit("/accounts/")
    with player.page.expect_navigation():
        other_tab.press("[data-sign-out]")
    player.page.wait_for_selector("#table", state="attached")
    assert player.hand() == []


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_navigation_is_one_row_at_320_pixels(new_player, language):
    player = new_player(language).visit("/accounts/login/")
    player.page.set_viewport_size({"width": 320, "height": 568})
    measure = """links => links.map(link => link.getBoundingClientRect()).map(box =>
        [box.top, box.left >= 0 && box.right <= 320 && box.width >= 24])"""
    shown = ".masthead nav a:visible"
    for _ in ("as a guest", "signed up"):
        tops, fits = zip(*player.page.locator(shown).evaluate_all(measure), strict=True)
        assert (len(set(tops)), fits) == (1, (True,) * 5)
        if not player.page.locator("[data-account]").count():
            player.sign_up(f"{language} {'W' * 17}")
