import pytest
from django.conf import settings
from playwright.sync_api import expect

_SHOWN = "document.querySelector('.pointer:not([hidden]) p:not([hidden])')?.dataset.pointer"
_COVERED = """() => {
  const strip = document.querySelector(".pointer").getBoundingClientRect();
  return [...document.querySelectorAll("[data-move], .plate, .slot, .tool, .status")]
    .filter((part) => {
      const box = part.getBoundingClientRect();
      return box.bottom > strip.top && box.top < strip.bottom;
    }).map((part) => part.outerHTML);
}"""


def test_each_pointer_comes_once_in_the_first_deal_and_covers_nothing(new_player):
    guest, shown = new_player().play_bots(), []
    while (view := guest.await_turn())["cards"] > 1:
        if name := guest.page.evaluate(_SHOWN):
            shown.append(name)
            assert guest.page.evaluate(_COVERED) == []
        guest.move(view)
    assert shown[:2] == ["bid", "flick"]
    assert sorted(shown[2:]) == ["ahead", "legal", "scores"]
    guest.page.reload()
    guest.await_turn()
    assert guest.page.evaluate(_SHOWN) is None


def test_one_pointer_can_be_closed_or_all_of_them_for_good(new_player):
    guest = new_player().play_bots("ihaleli")
    guest.await_turn()
    assert guest.page.evaluate(_SHOWN) == "auction"
    guest.press("[data-dismiss=one]")
    expect(guest.page.locator(".pointer")).to_be_hidden()
    guest.reach_first_card()
    guest.press("[data-dismiss=all]")
    guest.page.reload()
    for cards in (12, 11, 10):
        guest.play_until(lambda view, cards=cards: view["cards"] == cards)
        assert guest.page.evaluate(_SHOWN) is None


@pytest.mark.slow
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_pointer_fits_its_strip(new_player, language):
    guest = new_player(language).play_bots()
    guest.await_turn()
    for width, height in ((320, 568), (568, 320), (768, 1024)):
        guest.page.set_viewport_size({"width": width, "height": height})
        spilling = guest.page.locator(".pointer p").evaluate_all(
            """(all) => all.filter((text) => {
              for (const each of all) each.hidden = each !== text;
              return text.offsetHeight > text.parentElement.offsetHeight;
            }).map((text) => text.textContent)"""
        )
        assert spilling == []
