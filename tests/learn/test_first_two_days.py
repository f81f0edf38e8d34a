import pytest
from playwright.sync_api import expect

from tests.daily.tries import zones_a_day_apart
from tests.harness.server import Server
from tests.learn.pupil import take_lesson
from tests.puzzles.solver import go_on, solve


def play_todays_deals(guest):
    guest.visit("/").press("[data-daily]")
    guest.press("[data-play-daily]")
    guest.page.wait_for_url("**/t/*/")
    guest.play_until()


@pytest.mark.slow
def test_a_new_arabic_guest_learns_plays_solves_and_comes_back(new_player):
    today, tomorrow = zones_a_day_apart()
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_DAILY_TIME_ZONE": today}) as server:
        guest = new_player("ar", server).visit("/")
        daily, puzzles = guest.page.locator("[data-daily]"), guest.page.locator("[data-puzzles]")
        guest.press("[data-first-visit]")
        assert "اللمّة لك." in " ".join(take_lesson(guest))
        play_todays_deals(guest)
        guest.visit("/").press("[data-puzzles]")
        for _ in range(5):
            solve(guest)
            guest.page.wait_for_selector("#change.up")
            go_on(guest)
        rating = guest.page.inner_text("#rating")

        server.stop()
        server.env["BATAK_DAILY_TIME_ZONE"] = tomorrow
        server.start()
        guest.visit("/")
        expect(puzzles).to_contain_text(rating)
        expect(daily).to_contain_text("العب اليوم")
        play_todays_deals(guest)
        guest.visit("/")
        expect(daily).to_contain_text("سلسلة من يومين")
        expect(daily).not_to_contain_text("العب اليوم")
