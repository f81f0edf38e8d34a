import pytest
from playwright.sync_api import expect

from tests.browser.company import start_and_be_left
from tests.browser.driver import LEGAL, SELECTED
from tests.harness.server import Server

# Counts the real calls, and lets a test put the page in the background.
_LISTEN = """
window.signals = { buzzes: 0 };
const vibrate = navigator.vibrate.bind(navigator);
navigator.vibrate = (pattern) => { signals.buzzes++; return vibrate(pattern); };
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


@pytest.fixture
def paced():
    """Finished tricks stay on show, which a page waits out with a timer."""
    with Server({"BATAK_PAUSE_SCALE": 0.1}) as server:
        yield server


def prefer(player, *names):
    player.visit("/").press(".colophon a[href='/preferences/']")
    for name in names:
        player.page.check(f"[data-preference={name}]")
    return player


def test_a_guests_choices_reach_other_pages_and_open_tabs(new_player):
    guest = prefer(new_player(phone=False), "fourColours")
    expect(guest.page.locator("[data-preference=vibration]")).to_be_hidden()
    tab = guest.second_tab()
    for path in ("/", "/rules/"):
        expect(tab.visit(path).page.locator("html[data-four-colours]")).to_have_count(1)
    guest.page.uncheck("[data-preference=fourColours]")
    expect(tab.page.locator("html[data-four-colours]")).to_have_count(0)


def test_every_switch_is_remembered_on_the_next_page(new_player):
    guest = new_player().open_table()
    switches = guest.page.locator("[data-preference]")
    names = switches.evaluate_all("all => all.map((box) => box.dataset.preference)")
    assert "muteTalk" in names
    usual = switches.evaluate_all("all => all.map((box) => box.checked)")
    for turned in (True, False):
        switches.evaluate_all("all => all.forEach((box) => box.click())")
        guest.page.reload()
        shown = "all => all.map((box) => [box.checked, box.dataset.preference in root.dataset])"
        guest.page.evaluate("window.root = document.documentElement")
        assert switches.evaluate_all(shown) == [[on != turned] * 2 for on in usual]


def test_one_tap_plays_a_card_but_no_bid_and_a_double_tap_plays_only_one(new_player):
    guest = prefer(new_player(), "oneTap").play_bots()
    guest.page.touchscreen.tap(*guest.await_turn()["spot"])
    expect(guest.page.locator(SELECTED)).to_have_count(1)
    guest.press(SELECTED)
    guest.page.wait_for_selector("#table:not([data-phase=bid])")
    view = guest.reach_first_card()
    before = len(guest.sent_values("move"))

    # The taps carry their own times, so a slow machine cannot part them.
    def tap(at):
        guest.page.locator(LEGAL).first.evaluate(
            """(card, value) => card.dispatchEvent(Object.defineProperty(
              new MouseEvent("click", { bubbles: true, detail: 1 }), "timeStamp", { value }))""",
            at,
        )

    tap(at=1_000_000)
    guest.page.wait_for_selector("#table[data-mine]:not(:has(#hand .card:nth-child(13)))")
    tap(at=1_000_300)
    expect(guest.page.locator(SELECTED)).to_have_count(1)
    assert guest.sent_values("move")[before:] == [view["choice"]]


def test_each_turn_buzzes_once_and_only_when_asked(new_player):
    guest = new_player()
    guest.page.add_init_script(_LISTEN)
    guest.play_bots().reach_first_card()
    assert guest.page.evaluate("signals") == {"buzzes": 0}
    guest.press("[data-opens=menu]")
    for name in ("vibration", "fastBots"):
        guest.page.check(f"[data-preference={name}]")
    guest.page.wait_for_selector("[data-bots=fast]")
    guest.press("#menu .close")
    guest.play_until(lambda view: view["cards"] == 11)
    assert guest.page.evaluate("signals") == {"buzzes": 3}


@pytest.mark.slow
def test_a_background_tabs_title_says_my_turn_with_no_help_from_timers(new_player, paced):
    guest = new_player("ar", server=paced)
    page = guest.page
    page.add_init_script(_LISTEN)
    view = start_and_be_left(guest).reach_first_card()
    usual = page.title()
    page.evaluate("hide(true); window.setTimeout = () => 0; 0")
    assert page.title() == f"● دورك · {usual}"
    guest.move(view)
    expect(page.locator("#hand .card")).to_have_count(12)
    expect(page.locator("#table[data-mine]")).to_have_count(1)
    assert page.title() == f"● دورك · {usual}"
    guest.play_bots().await_turn()
    page.evaluate("hide(true)")
    # A pause that met the match as it was being suspended would find it on a break already.
    page.wait_for_selector("#table[data-suspended]")
    guest.press("[data-opens=menu]")
    guest.press("[data-send=pause]")
    expect(page).to_have_title(usual)
    guest.press("[data-send=resume]")
    expect(page).to_have_title(f"● دورك · {usual}")
    page.evaluate("hide(false)")
    assert page.title() == usual


def test_fast_bots_apply_to_a_later_match_until_switched_off(new_player):
    guest = prefer(new_player(), "fastBots").play_bots()
    guest.page.wait_for_selector("html[data-fast-bots] [data-bots=fast]")
    guest.press("[data-opens=menu]")
    guest.page.uncheck("[data-preference=fastBots]")
    guest.page.wait_for_selector("[data-bots=usual]")
    assert [each["fast"] for each in guest.sent if each["type"] == "speed"] == [True, False]


def test_a_pause_counts_down_through_a_reload_until_resumed(new_player):
    guest = new_player().play_bots()
    guest.await_turn()
    guest.press("[data-opens=menu]")
    guest.press("[data-send=pause]")
    expect(guest.page.locator("[data-send=resume]")).to_be_focused()
    guest.page.reload()
    expect(guest.page.locator("#break-left")).to_contain_text("9:5")
    expect(guest.page.locator("#breaks-left")).to_have_text("9")
    expect(guest.page.locator(".bottom .clock")).to_be_hidden()
    guest.page.wait_for_load_state("networkidle")
    guest.press("[data-send=resume]")
    assert int(guest.await_turn()["left"]) > 11_000
    expect(guest.page.locator("#break-left")).to_be_hidden()


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_everything_in_the_menu_can_be_reached_on_a_small_phone(new_player, size):
    guest = new_player(viewport=dict(zip(("width", "height"), size, strict=True))).play_bots()
    guest.await_turn()
    guest.press("[data-opens=menu]")
    menu = guest.page.locator("#menu")
    assert menu.evaluate("menu => menu.scrollWidth <= menu.clientWidth")
    for control in menu.locator(":is(label, .button):visible").all():
        control.scroll_into_view_if_needed()
        expect(control).to_be_in_viewport(ratio=0.9)
