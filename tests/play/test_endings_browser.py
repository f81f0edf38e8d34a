"""The end of a deal and of a match, in a browser."""

import json
import struct

import pytest
from playwright.sync_api import expect

from tables.rules.ruleset import IHALELI
from tables.steps.pace import SCORE_PAUSE
from tests.engine.asking import seeded_match
from tests.harness.client import PASSWORD, Visitor
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer

_WATCH = """() => {
  window.seen = { endings: [], counts: [] };
  document.querySelector(".stage").addEventListener("ending", ({ detail }) => {
    seen.endings.push(detail);
    const look = () => {
      const copy = document.querySelector("#outcome .counting");
      if (!copy) return;
      seen.counts.push([copy.textContent, copy.nextElementSibling.textContent]);
      requestAnimationFrame(look);
    };
    queueMicrotask(look);
  });
}"""
# Safari's way with a tap that is no longer fresh.
_SHARE_SHEET = """() => {
  window.offered = [];
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => {
    if (offered.push(files[0]) === 1) throw new DOMException("Too late", "NotAllowedError");
  };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("has_account", [False, True])
def test_a_guest_takes_the_offer_and_keeps_the_match(new_player, site, has_account):
    name = f"Keeper{has_account:d}"
    if has_account:
        Visitor(site.url).sign_up(name)
    guest = new_player().open_table(length=1).start()
    guest.play_until()
    page, table = guest.page, guest.page.url
    for part in (".podium", "[data-rematch]", "[data-keep-match]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 740, "height": 360})
    bar, result = (page.locator(each).bounding_box() for each in (".bar", ".result > .panel"))
    assert result["y"] >= bar["y"] + bar["height"]
    expect(page.locator("[data-rematch]")).to_be_in_viewport(ratio=0.99)
    spectator = new_player().visit(table).page
    expect(spectator.locator(".podium")).to_be_visible()
    expect(spectator.locator("[data-keep-match]")).to_be_hidden()

    guest.press("[data-keep-match]")
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    if has_account:
        guest.press("main a[href*='/login/']")
        fields = {"login": name, "password": PASSWORD}
    for field, value in fields.items():
        page.fill(f"[name={field}]", value)
    guest.press("[data-sign-in]" if has_account else "[data-sign-up]")
    page.wait_for_url(table)
    for each in (spectator, page):
        expect(each.locator(".podium")).to_contain_text(name)
    expect(page.locator("[data-rematch]")).to_be_visible()
    expect(page.locator("[data-keep-match]")).to_be_hidden()

    elsewhere = new_player().sign_in(name).visit("/history/").page
    expect(elsewhere.locator(f"a[href='/m/{table.split('/')[4]}/']")).to_be_visible()


@pytest.mark.slow
def test_the_picture_is_drawn_with_no_network_and_shared_or_else_downloaded(new_page, site):
    player = OfflinePlayer(new_page("ar", service_workers="allow"), site.url)
    player.plant("ihaleli", json.dumps(seeded_match(IHALELI, 1)[0])).await_worker()
    page = player.page
    page.context.set_offline(True)
    player.visit("/offline/#play-ihaleli").page.reload()
    expect(page.locator(".podium")).to_be_visible()
    assert page.locator(".stage[data-fresh]").count() == 0
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [url for url in loaded if "/picture/drawing." in url] == []

    with page.expect_download() as download:
        player.press("[data-share-picture]")
    picture = download.value.path().read_bytes()
    assert (picture[1:4], struct.unpack(">II", picture[16:24])) == (b"PNG", (1080, 1080))

    page.evaluate(_SHARE_SHEET)
    button = page.locator("[data-share-picture]:not([aria-busy])")
    label = button.inner_text()
    button.tap()
    expect(button).to_have_text(button.get_attribute("data-ready"))
    button.tap()
    expect(button).to_have_text(label)
    offered = page.evaluate("offered.map(file => [file === offered[0], file.size])")
    assert offered == [[True, len(picture)]] * 2


@pytest.mark.slow
@pytest.mark.serial
@pytest.mark.parametrize("where", ["/", "/offline/"])
def test_totals_count_up_and_the_next_deal_waits_for_a_lone_reader(new_page, where):
    scale = 0.5
    with Server({"BATAK_PAUSE_SCALE": scale}) as server:
        page = new_page()
        page.add_init_script("localStorage.setItem('batak:fastBots', true)")
        player = OfflinePlayer(page, server.url).visit(where).choose("ihaleli")
        player.await_turn()
        page.evaluate(_WATCH)
        player.move(player.play_until(lambda view: view["cards"] == 1))
        page.tap(".sums summary")
        page.wait_for_timeout(1000 * (SCORE_PAUSE * scale + 1))
        expect(page.locator(".sums ul")).to_be_visible()

        seen, leader = page.evaluate("seen"), page.inner_text("#outcome .sum >> nth=0")
        own = f"#outcome [data-seat='{player.look()['seat']}']"
        assert seen["endings"] == [page.get_attribute(own, "data-fortune")]
        assert seen["counts"][0] == ["0", leader]
        assert {total for _, total in seen["counts"]} == {leader}
        assert page.locator(".counting").count() == 0
        page.tap(".sums summary")
        page.wait_for_selector("#table[data-phase=bid]")
