import pytest

from tests.browser.audit import Auditor
from tests.review.matches import as_visitor, badly_played

pytestmark = pytest.mark.slow


def test_a_guest_plays_the_expert_takes_a_hint_and_reads_a_review_in_arabic(new_player):
    guest = new_player("ar", phone=True).visit("/new/?variant=ihaleli")
    page = guest.page
    page.fill("[name=deals]", "1")
    page.check("[name=level][value=expert]")
    with guest.connecting():
        guest.press("[data-open-table]")
    guest.start().await_turn()
    # No hand is worth this bid, so the review has something to find.
    guest.press("button[data-move='13']")
    guest.press("button[data-move='13']")
    page.wait_for_selector("#table[data-phase=trump]")
    guest.reach_first_card()
    guest.press("[data-hint]")
    page.wait_for_selector("#advice [data-suggests]")
    guest.play_until()
    record, _ = guest.download_record()
    assert [player["bot"] for player in record["players"]].count("expert") == 3

    guest.press("[data-review]")
    page.wait_for_selector("[data-state=working] progress")
    page.evaluate("window.neverReloaded = true")
    page.wait_for_selector("[data-state=done]", timeout=120_000)
    assert page.evaluate("window.neverReloaded")
    assert page.get_attribute("html", "dir") == "rtl"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    mistake = page.locator("[data-mistake]").first
    assert "الأفضل" in mistake.inner_text()
    assert mistake.locator(".verdict .made dd").inner_text() == "13"
    assert mistake.locator("[data-reason]").inner_text().strip()
    cards = "all => all.map(card => card.dataset.card).sort()"
    hand = mistake.locator(".held .card").evaluate_all(cards)
    guest.press("[data-mistake] [data-replay]")
    page.wait_for_selector("#replay[data-active=bottom]")
    assert page.locator("#hand-bottom .card").evaluate_all(cards) == hand


@pytest.mark.parametrize(
    ("game", "rules", "language"),
    [
        ("esli", {"min_bid": 7}, "ar"),
        ("kozmaca", {"over_limit": 2}, "tr"),
        ("gommeli", {"blind_bury": "false"}, "en"),
    ],
)
def test_the_pages_of_a_finished_match_fit_a_phone_and_pass_the_audit(
    new_page, site, game, rules, language
):
    (guest, code), auditor = badly_played(site, game, **rules), Auditor()
    page = auditor.equip(as_visitor(new_page(language, reduced_motion="reduce"), guest))
    for path, part in [
        ("/history/", "[data-match]"),
        (f"/m/{code}/replay/?move=20", ".slot .card"),
        (f"/m/{code}/review/", "[data-mistake]"),
        (f"/m/{code}/", "[data-accuracy]"),
        (f"/m/{code}/review/?try=1", "#table[data-mine]"),
    ]:
        page.goto(site.url + path)
        page.wait_for_selector(part, timeout=120_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        auditor.check(page)
    auditor.report()
