"""Card faces and avatars, as a browser draws them."""

import pytest
from playwright.sync_api import expect

from tables.rules.cards import DECK

# The rank's size, and how far across and down the card its index reaches.
_INDEXES = """async ([cards, width]) => {
  await document.fonts.load("800 20px Cairo");
  const card = document.querySelector(".sample .card");
  card.style.setProperty("--card", `${width}px`);
  return cards.map((code) => {
    card.dataset.card = code;
    card.textContent = code[1].replace("T", "10");
    const text = document.createRange();
    text.selectNodeContents(card);
    const box = card.getBoundingClientRect(), sign = getComputedStyle(card, "::before");
    return [
      parseFloat(getComputedStyle(card).fontSize),
      (text.getBoundingClientRect().right - box.left) / box.width,
      (parseFloat(sign.top) + parseFloat(sign.height)) / box.height,
      parseFloat(sign.height),
    ];
  });
}"""


@pytest.mark.parametrize(("width", "least"), [(62, 26.7), (116, 40)])
def test_every_index_is_large_and_clear_of_the_card_that_covers_it(new_player, width, least):
    page = new_player().visit("/preferences/").page
    for rank, across, down, sign in page.evaluate(_INDEXES, [list(DECK), width]):
        assert rank >= least
        assert sign >= least * 0.6
        assert across <= 0.6
        assert down <= 0.6


def test_large_print_trades_the_figures_for_a_larger_rank(new_player):
    page = new_player().visit("/preferences/").page
    king = page.locator(".sample [data-card=HK]")

    def figure_width():
        return king.evaluate("(card) => parseFloat(getComputedStyle(card, '::after').width)")

    assert figure_width() > 0
    page.get_by_label("Large print").check()
    page.reload()
    assert figure_width() == 0
    rank = king.evaluate("(card) => parseFloat(getComputedStyle(card).fontSize)")
    assert rank == pytest.approx(king.bounding_box()["width"] * 0.58, abs=0.1)


def test_an_avatar_chosen_in_the_waiting_room_reaches_friends_and_the_offline_table(new_player):
    host = new_player().open_table()
    friend = new_player().visit(host.page.url)
    friend.press("#room .own-face")
    friend.page.get_by_role("button", name="Man in a fez").click()
    expect(friend.page.locator("#face-dialog")).to_be_hidden()
    expect(host.page.locator("#chair-1 .avatar")).to_have_attribute("data-face", "fez")

    own = friend.visit("/offline/?play=classic").page.locator("#seat-bottom .avatar")
    expect(own).to_have_attribute("data-face", "fez")
    friend.press("[data-opens=menu]")
    friend.press("#menu .more > summary")
    friend.press("#menu [data-opens=face-dialog]")
    friend.page.get_by_role("button", name="Tulip").click()
    expect(own).to_have_attribute("data-face", "tulip")
    friend.page.reload()
    expect(own).to_have_attribute("data-face", "tulip")


def test_an_avatar_that_could_not_be_saved_says_so_and_goes_back(new_player):
    page = new_player().visit("/preferences/").page
    with page.expect_response("**/accounts/avatar/"):
        page.get_by_role("button", name="Gull").click()
    page.context.set_offline(True)
    page.get_by_role("button", name="Tulip").click()
    expect(page.locator(".face-picker [role=alert]")).to_be_visible()
    expect(page.locator(".face-picker [aria-pressed=true]")).to_have_attribute("data-face", "gull")
