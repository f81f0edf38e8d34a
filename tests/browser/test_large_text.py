"""With text at twice its size, no page is wider than the phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings

from tests.harness.client import Visitor

NAME = "Muhammed Abdurrahman"
PAGES = (
    *("/", "/new/", "/rules/", "/preferences/", "/leaderboard/", "/history/", "/offline/"),
    *("/accounts/", "/accounts/name/", "/accounts/delete/", "/nowhere/"),
)
GUESTS_PAGES = ("/", "/history/", "/leaderboard/", "/accounts/login/", "/accounts/signup/")

# A table hides what overflows, so its controls are measured too.
_TOO_WIDE = """async (width) => {
  await document.fonts.ready;
  const controls = [...document.querySelectorAll("a, button, select, input, h1, h2, dialog")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => getComputedStyle(each.parentElement).textOverflow !== "ellipsis")
    .filter((each) => {
      const { left, right } = each.getBoundingClientRect();
      return left < -1 || right > width + 1;
    })
    .map((each) => each.outerHTML.slice(0, 70));
  const scrolling = [...document.querySelectorAll("html, dialog[open], .overlay")]
    .filter((each) => each.scrollWidth > width)
    .map((each) => `${each.id || each.tagName} is ${each.scrollWidth} px`);
  return [...scrolling, ...controls];
}"""


@pytest.fixture(scope="module")
def member(site):
    """Someone with the longest name, and the code of a match that they have finished."""
    visitor, friend = Visitor(site.url).sign_up(NAME), Visitor(site.url)
    code = visitor.open_table(deals=1)
    seats = [visitor.connect(code), friend.sit(code).connect(code)]
    seats[0].send("start")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda seat: seat.play_until().close(), seats))
    friend.open_table(listed="true")
    return visitor, code


@pytest.mark.slow
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_no_page_is_wider_than_the_phone(site, new_player, member, language):
    visitor, code = member
    player = new_player(language)
    page, found = player.page, {}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.enable")
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})

    def look(place):
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        for width in (360, 320):
            page.set_viewport_size({"width": width, "height": 640})
            if too_wide := page.evaluate(_TOO_WIDE, width):
                found[place, width] = too_wide

    for path in GUESTS_PAGES:
        player.visit(path)
        look(f"{path} as a guest")
    page.context.add_cookies(
        [{"name": c.name, "value": c.value, "url": site.url} for c in visitor.cookies]
        + [{"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": site.url}]
    )
    [(player_id,)] = site.sql(f"select id from accounts_player where name = '{NAME}'")
    of_match = [f"/m/{code}/{part}" for part in ("", "replay/", "review/")]
    for path in (
        *PAGES,
        *of_match,
        f"/t/{code}/",
        f"/t/{code}/report/1/",
        f"/players/{player_id}/",
    ):
        player.visit(path)
        look(path)
    player.open_table("ihaleli")
    look("waiting")
    player.start().await_turn()
    look("bid")
    player.reach_first_card()
    look("play")
    for dialog in ("menu", "sheet-dialog"):
        player.press(f"[data-opens={dialog}]")
        look(dialog)
        page.keyboard.press("Escape")
    player.play_until()
    visitor.post("/quick/", variant="ihaleli")
    player.visit("/quick/")
    look("queue")
    visitor.post("/quick/cancel/")
    assert found == {}
