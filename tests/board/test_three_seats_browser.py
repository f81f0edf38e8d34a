"""A game for three on the real pages of a small phone."""

from itertools import combinations

import pytest

from tests.browser.listener import Listener

_BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((each) => each.getBoundingClientRect().toJSON()).filter((box) => box.width)"""


def assert_laid_out(page, selector, count):
    """That many are drawn, each wholly on the screen and clear of the others."""
    boxes = page.evaluate(_BOXES, selector)
    assert len(boxes) == count
    for box in boxes:
        assert 0 <= box["left"] < box["right"] <= 360 and 0 <= box["top"] < box["bottom"] <= 640
    for a, b in combinations(boxes, 2):
        apart = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert apart or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


@pytest.mark.slow
def test_three_seats_and_sixteen_cards_fit_with_no_empty_place(new_player):
    player = new_player()
    listener, page = Listener(player), player.page
    code = player.open_table("gommeli").page.url.split("/")[4]
    player.start().await_turn()
    assert_laid_out(page, ".plate, #hand, #choices button", 3 + 1 + 10)
    player.reach_first_card()
    assert_laid_out(page, ".plate, #hand, .kitty, .trump", 3 + 3)
    assert page.locator(".slot:visible").count() == 3
    assert len(player.hand()) == 16
    player.play_until()
    assert_laid_out(page, "#outcome [data-place], #buried .card", 3 + 4)
    heard = listener.heard()
    deals = sum(line.startswith("After deal") for line in heard)
    assert sum(" plays " in line for line in heard) == 48 * deals > 0
    assert sum(line.startswith("Place ") for line in heard) == 3
    assert player.download_record()[1]["totals"] == player.totals()

    player.visit(f"/m/{code}/")
    assert page.locator(".sheet tfoot td").count() == 3
    player.visit(f"/m/{code}/replay/")
    assert_laid_out(page, ".edge, .slot, .open-hand .card", 3 + 3 + 52)
    page.set_viewport_size({"width": 1280, "height": 800})
    [felt] = page.evaluate(_BOXES, ".felt")
    for box in page.evaluate(_BOXES, ".chair"):
        assert felt["left"] < box["left"] < box["right"] < felt["right"]
