"""Every language's words fit the narrowest phone."""

import pytest
from django.conf import settings

PAGES = ("/", "/new/", "/rules/", "/leaderboard/", "/accounts/login/", "/accounts/signup/")

_OVERFLOWING = """async () => {
  await document.fonts.ready;
  const texts = "html, h1, h2, p, th, label, nav, .button, .bar, .plate, .languages, .with, dialog";
  return [...document.querySelectorAll(texts)]
    .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
    .filter((each) => !each.matches(".plate:has(.badge)"))  // A badge overhangs on purpose.
    .map((each) => `${each.tagName}: ${each.innerText.slice(0, 40)}`);
}"""


@pytest.mark.slow
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_no_text_overflows_at_320_px(new_player, language):
    player = new_player(language, viewport={"width": 320, "height": 568})
    found = {}

    def look(place):
        if overflowing := player.page.evaluate(_OVERFLOWING):
            found[place] = overflowing

    for path in PAGES:
        player.visit(path)
        look(path)
    player.sign_up(f"Narrow phone {language}").open_table("ihaleli")
    code = player.page.url.split("/")[4]
    look("waiting")
    player.start().await_turn()
    look("bid")
    player.reach_first_card()
    player.press("[data-opens=menu]")
    look("play, with the menu")
    player.page.keyboard.press("Escape")
    player.play_until()
    look("over")
    for path in ("/accounts/", "/history/", f"/m/{code}/", f"/m/{code}/replay/"):
        player.visit(path)
        look(path)
    assert found == {}
