import pytest

pytestmark = pytest.mark.slow


def test_a_guest_plays_the_expert_takes_a_hint_and_reads_a_review_in_arabic(new_player, tmp_path):
    guest = new_player("ar", phone=True).visit("/")
    page = guest.page
    page.locator("form:has([data-play-bots=ihaleli]) [name=level]").first.select_option("expert")
    guest.press("[data-play-bots=ihaleli]")
    page.wait_for_url("**/t/*/")
    guest.reach_first_card()
    guest.press("[data-hint]")
    page.wait_for_selector("button[aria-pressed=true]")
    page.screenshot(path=tmp_path / "hint.png")
    guest.play_until()
    page.screenshot(path=tmp_path / "over.png")
    record, _ = guest.download_record()
    assert [player["bot"] for player in record["players"]].count("expert") == 3

    guest.press("[data-review]")
    page.wait_for_selector("[data-state=working] progress")
    page.evaluate("window.neverReloaded = true")
    page.screenshot(path=tmp_path / "working.png")
    page.wait_for_selector("[data-state=done]", timeout=120_000)
    page.screenshot(path=tmp_path / "review.png", full_page=True)
    assert page.evaluate("window.neverReloaded")
    assert page.get_attribute("html", "dir") == "rtl"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    # Always passing and playing the first card, for eight deals, is sure to cost something.
    mistake = page.locator("[data-mistake]").first
    assert "الأفضل" in mistake.inner_text()
    assert mistake.locator("[data-reason]").inner_text().strip()
    cards = "all => all.map(card => card.dataset.card).sort()"
    hand = mistake.locator(".held .card").evaluate_all(cards)
    guest.press("[data-mistake] [data-replay]")
    page.wait_for_selector("#replay[data-active=bottom]")
    assert page.locator("#hand-bottom .card").evaluate_all(cards) == hand
