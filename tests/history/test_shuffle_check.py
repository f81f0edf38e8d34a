"""A finished match's page checks the shuffle, over plain HTTP, against what the browser kept."""

import copy
import json
import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tables.rules.notation import read_hand
from tables.rules.record import write_record
from tables.rules.ruleset import IHALELI
from tests.browser.driver import Player
from tests.harness.browser import INSECURE_HOST, PHONE, watch_for_faults
from tests.rules.positions import recorded


class Played(NamedTuple):
    url: str
    key: str
    kept: dict
    record: dict


def insecure(site):
    return site.url.replace("127.0.0.1", INSECURE_HOST)


def finish_match(page, site, deals):
    player = Player(page, insecure(site)).open_table("ihaleli", length=deals).start()
    player.play_until()
    code = page.url.split("/")[-2]
    key = f"batak:shuffle:{code}"
    kept = json.loads(page.evaluate("key => localStorage[key]", key))
    record = page.request.get(f"{site.url}/t/{code}/record.json").json()
    return Played(f"{player.url}/m/{code}/", key, kept, record)


@pytest.fixture(scope="module")
def played(browser, site):
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        faults = watch_for_faults(context)
        played = finish_match(context.new_page(), site, deals=2)
    assert faults == []
    return played


def open_result(page, played, kept, record=None):
    if kept:
        page.add_init_script(f"localStorage[{played.key!r}] = {json.dumps(kept)!r}")
    if record:
        page.route("**/record.json", lambda route: route.fulfill(json=record))
    page.goto(played.url)


def expect_verdict(page, verdict, words):
    expect(page.locator("#shuffle-check")).to_have_attribute("data-verdict", verdict)
    expect(page.locator(".verdict:visible")).to_contain_text(words, use_inner_text=True)
    expect(page.locator(".shuffle-alarm")).to_be_visible(visible=verdict == "mismatch")


def test_an_honest_match_is_found_fair_without_the_browsers_own_hashing(new_page, played):
    page = new_page()
    open_result(page, played, played.kept)
    assert page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    assert len(played.kept["hands"]) == len(played.record["deals"])
    expect_verdict(page, "fair", "The shuffle was fair")


def test_the_page_loads_the_shuffle_and_nothing_else_of_the_engine(new_page, played):
    page, urls = new_page(), []
    page.on("request", lambda request: urls.append(request.url))
    open_result(page, played, played.kept)
    expect_verdict(page, "fair", "The shuffle was fair")
    assert set(re.findall(r"/js/engine/(\w+)", " ".join(urls))) == {"cards", "sha256", "shuffle"}
    assert "lowestBid" not in page.content()


def test_a_browser_that_kept_nothing_says_how_little_it_checked(new_page, played):
    page = new_page()
    open_result(page, played, kept=None)
    expect_verdict(page, "unwitnessed", "kept nothing")


def change_the_seed(record, kept):
    record["shuffle"]["seed"] = "0" * 64


def withhold_the_seed(record, kept):
    del record["shuffle"]["seed"]


def swap_two_hands(record, kept):
    # With no move to give it away, only the shuffle can.
    deal = record["deals"][-1]
    deal["hands"][2:], deal["moves"] = reversed(deal["hands"][2:]), []


def let_the_others_play_other_cards(record, kept):
    # The record's hands, and the one that this browser saw, are still those of the seed.
    deal = record["deals"][0]
    one, another = (read_hand(deal["hands"][(kept["seat"] + on) % 4])[0] for on in (1, 2))
    deal["moves"] = [{one: another, another: one}.get(move, move) for move in deal["moves"]]


def replace_the_whole_match(record, kept):
    record.update(write_record(recorded(IHALELI, 2, seed=1)[0]))


def show_another_hand_at_the_table(record, kept):
    kept["hands"][0] = "".join(sorted(f"S{rank}" for rank in "AKQJT98765432"))


def use_another_nonce(record, kept):
    kept["nonce"] = "0" * 32


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (change_the_seed, "do not follow from its own numbers"),
        (withhold_the_seed, "do not follow from its own numbers"),
        (swap_two_hands, "do not follow from its own numbers"),
        (let_the_others_play_other_cards, "do not follow from its own numbers"),
        (replace_the_whole_match, "does not fit the fingerprint"),
        (show_another_hand_at_the_table, "A hand that you were shown"),
        (use_another_nonce, "another random number"),
    ],
)
def test_tampering_raises_the_alarm_and_is_named(new_page, played, tamper, words):
    record, kept, page = copy.deepcopy(played.record), copy.deepcopy(played.kept), new_page()
    tamper(record, kept)
    open_result(page, played, kept, record)
    expect_verdict(page, "mismatch", words)
    expect(page.locator(".shuffle-alarm")).to_be_in_viewport()


def test_a_record_that_cannot_be_fetched_is_no_verdict_and_can_be_tried_again(new_page, played):
    page = new_page()
    page.route("**/record.json", lambda route: route.fulfill(status=503))
    open_result(page, played, played.kept)
    expect_verdict(page, "unfetched", "nothing was checked")
    page.unroute("**/record.json")
    page.tap("#shuffle-check button")
    expect_verdict(page, "fair", "The shuffle was fair")


@pytest.mark.slow
def test_a_nonce_that_never_arrived_is_neither_proof_nor_alarm(new_page, site):
    page = new_page(reduced_motion="reduce")
    page.add_init_script("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
          if (!text.includes('"nonce"')) send.call(this, text);
        };""")
    page.goto(finish_match(page, site, deals=1).url)
    expect_verdict(page, "late", "was not used")


def test_only_the_latest_hundred_tables_are_kept(new_player):
    player = new_player().visit("/")
    player.page.evaluate("""() => {
      localStorage["batak:other"] = "true";
      localStorage["batak:shuffle:broken"] = "{";
      for (let at = 1; at <= 120; at++) {
        localStorage[`batak:shuffle:old${at}`] = JSON.stringify({ hands: [], at });
      }
    }""")
    player.play_bots().await_turn()
    keys = set(player.page.evaluate("Object.keys(localStorage)"))
    codes = {player.page.url.split("/")[-2], *(f"old{at}" for at in range(22, 121))}
    assert {key for key in keys if "shuffle" in key} == {f"batak:shuffle:{code}" for code in codes}
    assert "batak:other" in keys
