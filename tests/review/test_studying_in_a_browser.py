"""From a review to the replay, a second try and the next match."""

import json
import re

import pytest
from playwright.sync_api import expect

from tables.review.decisions import decisions_in
from tables.review.findings import Findings
from tables.review.judging import Mistake
from tables.review.luck import Luck
from tables.rules.record import read_record
from tables.rules.ruleset import Phase
from tests.browser.audit import Auditor
from tests.harness.client import Visitor
from tests.review.matches import as_visitor, badly_played

pytestmark = pytest.mark.slow

SEAT = 1
CHOOSE = """async (move) => {
  const version = () => document.querySelector("#table").dataset.version, before = version();
  const choice = move ? `[data-move="${move}"]` : "[data-move]:not([aria-disabled=true])";
  while (version() === before && !document.querySelector("#table[data-phase=scored]")) {
    document.querySelector(`#table[data-mine] button${choice}`)?.click();
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
}"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def studied(site):
    """A member's match of Gömmeli, with known mistakes: the bid, a buried card and a card."""
    member = Visitor(site.url).sign_up("Studious")
    _, code = badly_played(site, "gommeli", member, seat=SEAT)
    decisions = decisions_in(read_record(member.record(code)), (), 1, SEAT)
    bid, burial, card = (
        next(each for each in decisions if each.view.phase is phase)
        for phase in (Phase.BID, Phase.BURY, Phase.PLAY)
    )
    mistakes = [Mistake(1, bid.number, bid.made, "pass", 20, 1, 0)]
    buried = {burial.made, *burial.view.buried}
    for number, view, made in (burial, card):
        better = next(move for move in view.legal if move not in buried and move[0] != made[0])
        mistakes.append(Mistake(1, number, made, better, 3, 1, 1))
    findings = Findings(1, 20, tuple(mistakes), Luck(8, 8, 50), accuracy=50)
    site.sql(
        f"update tables_review set due_at = null, findings = '{json.dumps(findings.as_data())}'"
        " where seat_id in (select s.id from tables_seat s join tables_table t"
        f" on t.id = s.table_id where t.code = '{code}')"
    )
    return member, f"{site.url}/m/{code}", mistakes


def expect_move(page, move, playing):
    expect(page.locator("#replay")).to_have_attribute("data-at", str(move))
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", str(playing).lower())


def test_the_replay_plays_pauses_waits_while_hidden_and_stops_at_the_end(new_page, studied):
    page = new_page(phone=False)
    page.clock.install(time=0)
    page.goto(f"{studied[1]}/replay/?move=10")
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    expect_move(page, 11, playing=True)
    page.evaluate(SET_HIDDEN, True)
    page.clock.run_for(20_000)
    expect_move(page, 11, playing=True)
    page.evaluate(SET_HIDDEN, False)
    page.clock.fast_forward(2000)
    expect_move(page, 12, playing=True)
    page.click("#autoplay")
    page.clock.run_for(20_000)
    expect_move(page, 12, playing=False)
    page.keyboard.press("Space")
    expect_move(page, 13, playing=True)
    page.keyboard.press("ArrowLeft")
    page.clock.run_for(20_000)
    expect_move(page, 12, playing=False)

    page.goto(f"{studied[1]}/replay/")
    lengths = json.loads(page.text_content("#script"))["lengths"]
    page.goto(f"{studied[1]}/replay/?deal={len(lengths)}&move={lengths[-1] - 3}")
    page.click("#autoplay")
    page.clock.run_for(20_000)
    expect_move(page, lengths[-1], playing=False)
    page.click("#autoplay")
    expect_move(page, 0, playing=True)


def test_the_replay_stops_at_the_players_mistakes_and_says_why(new_page, studied):
    (member, match, mistakes), auditor = studied, Auditor()
    page = auditor.equip(as_visitor(new_page("ar", reduced_motion="reduce"), member))
    card = mistakes[-1]
    page.goto(f"{match}/replay/?move={card.number - 3}")
    expect(page.locator("#ticks i")).to_have_count(3)
    page.tap("#autoplay")
    expect_move(page, card.number - 1, playing=False)
    expect(page.locator("#hand-bottom .better .card")).to_have_attribute("data-card", card.better)
    page.tap("#mark summary")
    expect(page.locator("#mark [data-reason]")).to_be_in_viewport(ratio=1)
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]
    auditor.check(page)
    page.tap("[data-step=next_mistake]")
    expect_move(page, mistakes[0].number - 1, playing=False)
    page.keyboard.press("m")
    expect_move(page, mistakes[1].number - 1, playing=False)
    page.goto(match)
    page.tap(".podium a")
    expect(page.locator("[data-trend] li")).to_have_count(1)
    auditor.check(page)
    auditor.report()


def test_a_second_try_is_judged_and_played_on_and_the_review_ends_in_a_match(new_page, studied):
    (member, match, (bid, burial, card)), auditor = studied, Auditor()
    page = auditor.equip(as_visitor(new_page("tr", reduced_motion="reduce"), member))

    def expect_verdicts(*tries):
        for move, verdict in tries:
            expect(page.locator("#verdict")).to_have_attribute("data-verdict", "asking")
            page.wait_for_selector(f"#table[data-mine] button[data-move='{move}']")
            page.evaluate(CHOOSE, move)
            expect(page.locator(f"#verdict p [data-for={verdict}]")).to_be_visible()
            page.tap("[data-send=again]")

    page.goto(f"{match}/review/")
    page.locator("[data-retry]").first.tap()
    expect(page.locator("#seat-bottom")).to_contain_text("Studious")
    expect(page.locator("#hand .card")).to_have_count(16)
    assert page.locator(".felt [data-card]").count() == 0
    expect_verdicts((bid.made, "same"), ("15", "other"), (bid.better, "better"))
    page.goto(f"{match}/review/?try=2")
    expect_verdicts((burial.made, "same"), (burial.better, "better"))

    page.goto(f"{match}/review/?try=3")
    page.evaluate(CHOOSE, card.better)
    page.tap("[data-opens=why-dialog]")
    expect(page.locator("#why-dialog [data-reason]")).to_be_visible()
    auditor.check(page, "why")
    page.keyboard.press("Escape")
    while page.get_attribute("#table", "data-phase") != "scored":
        page.evaluate(CHOOSE, None)
    expect(page.locator("#new-score")).to_have_text(re.compile(r"^-?16$"))
    auditor.check(page, "scored")
    page.tap(".second-try a")
    page.tap("[data-play-again]")
    page.wait_for_selector("#table[data-phase=bid]")
    expect(page.locator("#hand .card")).to_have_count(16)
    auditor.report()
