import json

from playwright.sync_api import expect

from tables.rules.record import Record, RecordedDeal, Shuffle, read_record, replay, write_record
from tables.rules.ruleset import IHALELI
from tables.rules.shuffle import commitment_to
from tests.browser.audit import Auditor
from tests.claims.laid_out import lay_out
from tests.claims.tables import claimable
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer

_COVERED = """() => {
  const own = document.querySelector("[data-claim]").getBoundingClientRect();
  return [...document.querySelectorAll("#table .card, .plate")].filter((each) => {
    const box = each.getBoundingClientRect();
    return box.left < own.right && own.left < box.right
      && box.top < own.bottom && own.top < box.bottom;
  }).map((each) => each.outerHTML);
}"""


def test_one_tap_claims_and_the_table_sees_and_hears_it(new_player):
    with Server({"BATAK_PAUSE_SCALE": 0.3}) as server:
        player, auditor = new_player("ar", server), Auditor()
        page = auditor.equip(player.page)
        code = player.open_table().page.url.split("/")[-2]
        lay_out(server, code)
        with player.connecting():
            page.reload()
        player.start()
        watcher = new_player("en", server)
        for move in ("13", "S"):
            for _ in range(2):
                player.press(f"[data-move='{move}'][aria-disabled=false]")
        with watcher.connecting():
            watcher.visit(f"/t/{code}/")
        expect(page.locator("[data-claim]")).to_have_text("الباقي لي")
        assert page.evaluate(_COVERED) == []
        auditor.check(page)
        assert [fault for fault in auditor.faults if "data-claim" in fault] == []

        box = page.locator("[data-claim]").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tap = """([x, y]) => document.elementFromPoint(x, y).dispatchEvent(
          new MouseEvent("click", {clientX: x, clientY: y, detail: 1, bubbles: true}))"""
        # A double tap that began just off the button.
        page.evaluate(f"(spots) => spots.forEach({tap})", [[x, y - 35], [x, y]])
        page.wait_for_timeout(600)
        assert page.is_visible("[data-claim]")

        page.evaluate(f"(spots) => spots.forEach({tap})", [[x, y], [x, y]])
        expect(watcher.page.locator("#log")).to_contain_text("“The rest are mine” ace of spades")
        page.wait_for_selector("#table[data-phase=over]")
        assert [message["type"] for message in player.sent].count("claim") == 1
        assert player.totals() == [130, -10, -10, -10]


def test_a_claim_at_the_offline_table_saves_an_ordinary_record(new_page, site):
    table = next(
        each for each in claimable() if each.to_act == 0 and len(each.match.deal.hands[0]) > 2
    )
    dealt, before = table.cards.deal(IHALELI, 1), table.match.deal
    shuffle = Shuffle(commitment_to(table.seed), table.seed, table.salt)
    deal = RecordedDeal(dealt.dealer, dealt.hands, before.moves)
    player = OfflinePlayer(new_page(reduced_motion="reduce"), site.url)
    player.plant("ihaleli", json.dumps(write_record(Record(IHALELI, 1, (deal,), shuffle))))
    player.choose("ihaleli").page.locator("[data-claim]").press("Enter")
    expect(player.page.locator("#log")).to_contain_text("“The rest are mine”")
    player.page.wait_for_selector("#table[data-phase=over]")
    after = replay(read_record(player.saved("ihaleli"))).deal
    assert after.moves[: len(before.moves)] == before.moves
    assert after.taken == (before.taken[0] + len(before.hands[0]), *before.taken[1:])
