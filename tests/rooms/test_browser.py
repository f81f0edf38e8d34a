"""A room's pages in a browser."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.test_large_text import _TOO_WIDE, NAME
from tests.harness.gathering import gather
from tests.rooms.test_sockets import in_room, named, open_room

pytestmark = pytest.mark.slow

_GOLD_ROWS = """async (bytes) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  return [image.width, image.height, [...pen.getImageData(66, 380, 1, 1).data]];
}"""


@pytest.fixture(scope="module")
def room(site):
    """With the longest names and a finished match of Eşli: its path, and its owner."""
    owner = named(site.url, NAME)
    code, [page] = gather([owner], variant="esli")
    page.play_until().close()
    path = owner.post("/r/new/", name="W" * 40, table=code)
    named(site.url, "W" * 20).post(f"{path}play/")
    return path, owner


def as_owner(new_player, room, language, **options):
    path, owner = room
    player = new_player(language, **options)
    cookies = [{"name": c.name, "value": c.value, "url": owner.url} for c in owner.cookies]
    player.page.context.add_cookies(cookies)
    return player.visit(path)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_standings_are_shared_as_a_picture(new_player, room, language):
    player = as_owner(new_player, room, language)
    with player.page.expect_download() as download:
        player.page.click("[data-period=tonight] [data-share-picture]")
    picture = list(download.value.path().read_bytes())
    assert player.page.evaluate(_GOLD_ROWS, picture) == [1080, 1080, [243, 198, 92, 255]]


@pytest.mark.parametrize("language", ["tr", "ar"])
def test_its_button_is_on_the_first_screen_and_no_page_is_too_wide(new_player, room, language):
    newcomer = new_player(language).visit(room[0])
    expect(newcomer.page.locator("#room-play")).to_be_in_viewport(ratio=1)
    player = as_owner(new_player, room, language, viewport={"width": 320, "height": 640})
    for path in ("/", "/r/", "/r/new/", *(room[0] + part for part in ("", "manage/", "matches/"))):
        player.visit(path).page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert player.page.evaluate(_TOO_WIDE, 320) == [], path


def test_its_button_stays_under_the_finger_while_people_arrive(new_player, site):
    owner = named(site.url, "Owner")
    path = open_room(owner)
    page = new_player().visit(path).page
    before = page.locator("#room-play").bounding_box()
    with ExitStack() as arrivals:
        for number in range(5):
            arrivals.enter_context(in_room(named(site.url, f"Late friend {number}"), path))
        expect(page.locator("[data-here]")).to_contain_text("Late friend 4")
        assert page.locator("#room-play").bounding_box() == before
