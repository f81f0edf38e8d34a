"""Lessons, taken on the real board as a newcomer would."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Auditor
from tests.browser.driver import Player
from tests.learn.pupil import take_lesson

pytestmark = pytest.mark.slow

# Whether the coach's words stay inside it, and the middle of each card of the trick is uncovered.
ALL_IN_SIGHT = """() => {
  const coach = document.querySelector(".coach").getBoundingClientRect();
  const words = document.getElementById("teaching").getBoundingClientRect();
  const covered = [...document.querySelectorAll(".trick .card")].filter((card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    const above = document.elementFromPoint(x + width / 2, y + height / 2);
    const shown = card.checkVisibility({ visibilityProperty: true });
    return shown && above.closest(".coach, #read, #hand, .laid-open");
  });
  return words.top >= coach.top - 1 && words.bottom <= coach.bottom + 1 && !covered.length;
}"""


def test_the_first_lesson_explains_each_trick_and_ends_in_an_unhurried_match(new_page, site):
    pupil = Player(new_page(), site.url, play_forced=True).visit("/")
    pupil.press("[data-first-visit]")
    said = take_lesson(pupil)
    assert [each for each in said if "the trick." in each][:6] == [
        "Nermin takes the trick. K♥ is the highest card of the suit that was led.",
        "You take the trick. A♦ is the highest card of the suit that was led.",
        "Kemal takes the trick. J♦ is the highest of the suit led. "
        "K♣ is another suit, so it cannot win.",
        "You take the trick. 4♠ is a trump, and any trump beats every other suit.",
        "You take the trick. A♠ is the highest trump in it.",
        "You take the trick. K♠ is the highest trump in it.",
    ]
    pupil.press("[data-real-match]")
    pupil.page.wait_for_url("**/t/*/")
    assert int(pupil.await_turn()["clock"]) == 120_000
    expect(pupil.page.locator(".plate [data-strength=easy]")).to_have_count(3)

    pupil.visit("/learn/")
    expect(pupil.page.locator("[data-finished]")).to_have_attribute("data-lesson", "classic")
    pupil.visit("/")
    expect(pupil.page.locator("[data-first-visit], .own-rules")).to_have_count(0)


@pytest.mark.parametrize(
    ("variant", "language", "size"),
    [
        ("ihaleli", "tr", (320, 568)),
        ("esli", "tr", (320, 568)),
        ("esli", "ar", (640, 360)),
        ("kozmaca", "ar", (360, 640)),
        ("gommeli", "en", (320, 568)),
    ],
)
def test_each_other_lesson_reaches_its_end_with_nothing_hidden(new_player, variant, language, size):
    pupil = new_player(language)
    pupil.page.set_viewport_size({"width": size[0], "height": size[1]})
    in_sight = []
    said = take_lesson(
        pupil.visit(f"/learn/{variant}/"),
        lambda: in_sight.append(pupil.page.evaluate(ALL_IN_SIGHT)),
    )
    assert len(said) > 6
    assert [words for words, seen in zip(said, in_sight, strict=True) if not seen] == []


def test_wrong_taps_are_explained_and_cost_nothing(new_player):
    pupil, auditor = new_player(), Auditor()
    page = auditor.equip(pupil.page)
    pupil.visit("/learn/classic/")
    page.locator("#read").dblclick()
    expect(page.locator("#teaching")).to_contain_text("follow suit")
    page.click("[data-move=DA]", force=True)
    expect(page.locator("#notice")).to_contain_text("You must follow suit")
    page.click("[data-move=H3]")
    expect(page.locator("#teaching")).to_contain_text("Nermin takes the trick")
    auditor.check(page, "a trick")
    page.click("#read")
    expect(page.locator("#teaching")).to_contain_text("Win this one")
    page.click("[data-move=D5]")
    expect(page.locator("#notice")).to_contain_text("That is allowed")
    expect(page.locator("#hand [data-taught]")).to_have_attribute("data-move", "DA")
    auditor.check(page, "a turn")
    page.click("[data-move=DA]")
    expect(page.locator("#teaching")).to_contain_text("You take the trick")
    auditor.report()
