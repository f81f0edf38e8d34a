"""The countdown, timeouts, and the pause after a trick."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LEGAL
from tests.harness.server import Server

_TIME_TRICKS = """() => {
  window.shown = [];
  let since = null;
  const watch = () => {
    const whole = document.querySelectorAll(".trick .card").length === 4
      && getComputedStyle(document.querySelector(".trick")).visibility === "visible"
      && !document.querySelector(".result").offsetParent;
    if (whole) since ??= performance.now();
    else if (since !== null) shown.push(performance.now() - since), (since = null);
  };
  new MutationObserver(watch).observe(document.body, { attributes: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def hurried_site():
    with Server(env={"BATAK_PAUSE_SCALE": 0.2, "BATAK_CLOCK_SCALE": 0.15}) as server:
        yield server


@pytest.mark.serial
@pytest.mark.parametrize("date", ["2001-01-01", "2099-01-01"])
def test_the_countdown_ignores_the_devices_date(new_player, date):
    guest = new_player()
    guest.page.clock.set_system_time(date)
    guest.play_bots().await_turn()
    dial = guest.page.locator(".edge.bottom .clock")
    seconds = int(dial.inner_text())
    assert 8 <= seconds <= 12
    expect(dial).not_to_have_text(str(seconds))
    assert 0 < int(dial.inner_text()) < seconds


@pytest.mark.serial
def test_a_timeout_plays_the_selection_and_says_so(new_player, hurried_site):
    guest = new_player(server=hurried_site).play_bots()
    guest.play_until(lambda view: view["phase"] == "play" and guest.page.locator(LEGAL).count() > 2)
    # A middle card is not one that the table would pick by itself.
    card = guest.page.locator(LEGAL).nth(1).get_attribute("data-move")
    guest.press(f"#c{card}")
    expect(guest.page.locator("#news")).to_contain_text("Time ran out")
    assert card not in guest.hand()
    assert card not in guest.sent_values("move")
    expect(guest.page.locator("#news .suit")).to_have_attribute("data-suit", card[0])


@pytest.mark.serial
def test_the_reason_for_a_barred_tap_ends_with_its_turn(new_player, hurried_site):
    guest = new_player(server=hurried_site).play_bots()
    guest.await_turn()
    guest.press("#hand .card")
    assert guest.page.inner_text("#notice") == "Make your bid first."
    guest.page.wait_for_selector("#news p")
    assert guest.page.inner_text("#notice") == ""


@pytest.mark.serial
def test_an_away_player_takes_the_seat_back_with_one_tap(new_player, hurried_site):
    guest = new_player(server=hurried_site).play_bots("ihaleli")
    expect(guest.page.locator("#choices .away")).to_be_visible(timeout=15_000)
    guest.press("[data-send=back]:visible")
    expect(guest.page.locator("#choices .away")).to_have_count(0)
    assert guest.await_turn()["active"] == "bottom"


@pytest.mark.serial
def test_a_finished_trick_stays_a_second_and_so_does_the_thirteenth(new_player):
    with Server(env={"BATAK_PAUSE_SCALE": 0}) as server:
        guest = new_player(server=server).open_table("ihaleli", length=1).start()
        guest.play_until(lambda view: view["cards"] == 2)
        # Only the last two tricks run at the real pace.
        server.stop()
        expect(guest.page.locator(".connection")).to_be_visible()
        del server.env["BATAK_PAUSE_SCALE"]
        server.start()
        expect(guest.page.locator(".connection")).to_be_hidden(timeout=15_000)
        guest.page.evaluate(_TIME_TRICKS)
        for _ in range(2):
            guest.move(guest.await_turn())
        expect(guest.page.locator(".result")).to_be_visible(timeout=15_000)
        shown = guest.page.evaluate("shown")
    assert len(shown) == 2
    assert min(shown) >= 1000
