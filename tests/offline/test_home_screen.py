"""The service worker: reaching the offline table with no network, and changing releases."""

from contextlib import contextmanager

import pytest
from django.conf import settings

from tests.browser.test_weight import BUDGET, HASHED
from tests.harness.browser import PHONE, chromium_path, watch_for_faults
from tests.harness.client import Visitor
from tests.harness.gateway import Gateway
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer
from tests.offline.test_views import PACK, PAGES

_KEPT = """async () => Object.fromEntries(await Promise.all((await caches.keys())
  .filter((name) => name.startsWith("batak-release-"))
  .map(async (name) => [name, (await (await caches.open(name)).keys()).map(({url}) => url)])))"""
_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((done) => worker.addEventListener("statechange", done, {once: true}));
  }
  return worker.state;
}"""


@pytest.fixture
def gateway(site):
    with Gateway(site) as gateway:
        yield gateway


@pytest.fixture
def arrive(new_page):
    def arrive(url, language="en"):
        page = new_page(language, service_workers="allow", reduced_motion="reduce")
        return OfflinePlayer(page, url)

    return arrive


def test_behind_a_failing_proxy_every_page_leads_offline_in_each_language(arrive, gateway):
    player = arrive(gateway.url).visit("/rules/").await_worker()
    page = player.page
    print(f"\n{sum(size for _, size in gateway.passed):,} bytes with the offline table")
    page.context.add_cookies([{"name": "django_language", "value": "ar", "url": gateway.url}])
    player.visit("/history/")
    [kept] = page.evaluate(_KEPT).values()
    pages = {url.removeprefix(gateway.url) for url in kept if not HASHED.search(url)}
    assert pages == {PACK, *(f"{at}?lang={code}" for at in PAGES for code, _ in settings.LANGUAGES)}

    gateway.fault = lambda path: 502
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    missing = []
    page.on("response", lambda response: response.status >= 400 and missing.append(response.url))
    player.visit("/")
    assert (page.url, page.get_attribute("html", "lang")) == (f"{gateway.url}/offline/", "ar")
    version = player.choose("classic").play(1)["version"]
    for language in [code for code, _ in settings.LANGUAGES if code != "ar"]:
        player.press("[data-opens=menu]")
        player.press(f"#menu [name=lang][value={language}]")
        page.wait_for_selector(f"html[lang={language}] #table[data-version='{version}']")
    assert [url for url in missing if "/static/" in url and ".png" not in url] == []

    player.visit("/history/?page=1")
    gateway.fault = lambda path: None
    player.press("#way-back")
    page.wait_for_url(f"{gateway.url}/history/?page=1")
    assert page.goto(f"{gateway.url}/nothing/").status == 404


def test_chromium_finds_the_site_installable(browser, site, tmp_path):
    with opened_browser(browser, tmp_path, site) as player:
        player.visit("/").await_worker()
        devtools = player.page.context.new_cdp_session(player.page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_a_first_visit_to_a_table_stays_light_and_installs_later(arrive, site, gateway):
    player = arrive(gateway.url)
    player.page.clock.install()
    player.visit(f"/t/{Visitor(site.url).open_table()}/")
    player.page.evaluate("document.fonts.ready")
    assert player.page.evaluate("async () => !(await navigator.serviceWorker.getRegistration())")
    assert sum(size for _, size in gateway.passed) < BUDGET
    player.page.clock.fast_forward(30_000)
    player.await_worker()


@pytest.mark.slow
def test_a_network_that_hangs_leads_offline_but_a_slow_page_does_not(arrive, gateway):
    player = arrive(gateway.url).visit("/rules/").await_worker()
    gateway.fault = lambda path: 7.0 if path == "/history/" else None
    assert player.visit("/history/").page.url == f"{gateway.url}/history/"
    gateway.fault = lambda path: 60.0
    assert player.visit("/").page.url == f"{gateway.url}/offline/"
    assert player.choose("ihaleli").await_turn()["cards"] == 13


@pytest.mark.slow
def test_a_release_replaces_the_last_whole_or_not_at_all_and_spares_a_match(arrive, gateway):
    player = arrive(gateway.url).visit("/offline/").await_worker()
    page, first = player.page, player.page.evaluate(_KEPT)
    # The pauses are part of the page, so this is another release.
    with Server({"BATAK_PAUSE_SCALE": 0.001}) as gateway.server:
        gateway.fault = lambda path: 500 if path == "/offline/?lang=ar" else None
        assert page.evaluate(_UPDATE) == "redundant"
        assert page.evaluate(_KEPT) == first
        gateway.fault = lambda path: 502
        player.visit("/").choose("classic").play(2)

        gateway.fault = lambda path: None
        assert page.evaluate(_UPDATE) == "activated"
        [second] = set(page.evaluate(_KEPT)) - set(first)
        assert set(page.evaluate(_KEPT)) == {*first, second}
        version = player.play(2)["version"]

        player.visit("/rules/").visit("/history/")
        assert list(page.evaluate(_KEPT)) == [second]
        gateway.fault = lambda path: 502
        assert player.visit("/").choose("classic").await_turn()["version"] == version
        assert f"batak-release-{page.reload().headers['batak-release']}" == second


@pytest.mark.slow
def test_a_live_match_goes_on_through_a_new_release(arrive):
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        player = arrive(server.url).visit("/").await_worker().play_bots()
        player.play(2)
        first, address = player.page.evaluate(_KEPT), player.page.url
        server.stop()
        server.env["BATAK_PAUSE_SCALE"] = 0.001
        server.start()
        assert player.page.evaluate(_UPDATE) == "activated"
        assert not set(first) & set(player.page.evaluate(_KEPT))
        player.page.wait_for_selector(".stage:not([data-disconnected])")
        player.play(3)
        assert player.page.url == address


@pytest.mark.slow
def test_after_one_visit_both_games_outlast_the_server_and_the_browser(browser, tmp_path):
    games, halfway = ("classic", "ihaleli"), {}
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        with opened_browser(browser, tmp_path, server) as player:
            player.visit("/").await_worker()
        server.stop()

        with opened_browser(browser, tmp_path, server) as player:
            assert player.visit("/").page.url == f"{server.url}/offline/"
            for game, moves in zip(games, (12, 60), strict=True):
                view = player.choose(game).play(moves)
                halfway[game] = (view["version"], player.hand(), player.saved(game))
                player.leave_table()

        with opened_browser(browser, tmp_path, server) as player:
            for game in games:
                version, hand, saved = halfway[game]
                view = player.visit("/").choose(game).await_turn()
                assert (view["version"], player.hand()) == (version, hand)
                player.play_until()
                assert "unrated" in player.page.inner_text(".result")
                record, verdict = player.download_record()
                assert record["shuffle"] == saved["shuffle"]
                assert verdict["totals"] == player.totals()
                assert verdict["winner"] is not None


@contextmanager
def opened_browser(browser, profile, server):
    """A Chromium of its own, which keeps its profile when it is closed."""
    context = browser.browser_type.launch_persistent_context(
        profile, executable_path=chromium_path(), locale="en", reduced_motion="reduce", **PHONE
    )
    faults = watch_for_faults(context)
    try:
        yield OfflinePlayer(context.new_page(), server.url)
    finally:
        context.close()
    assert faults == []
