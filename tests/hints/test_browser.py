import re
from functools import cache

import pytest
from django.utils.html import strip_tags
from playwright.sync_api import expect

from tables.board.pieces import pieces_in
from tables.hints.fragments import advice_frame
from tests.board.test_partners_browser import declare
from tests.browser.audit import Auditor
from tests.hints.positions import every_hint

SCREENS = [(360, 640), (320, 568), (640, 360), (1280, 720), (800, 600)]
_COVERED = """() => {
  const hint = document.querySelector("#advice p").getBoundingClientRect();
  const cards = "#hand .card, .trick .card, [id^=open-] .card";
  const needed = `${cards}, #choices button, [data-hint], #seat-bottom .avatar`;
  const covered = [...document.querySelectorAll(needed)].filter((element) => {
    const box = element.getBoundingClientRect();
    const shared = (from, to) => Math.min(box[to], hint[to]) - Math.max(box[from], hint[from]);
    return shared("left", "right") > 2 && shared("top", "bottom") > 2;
  });
  const fits = Math.min(hint.x, hint.y, innerWidth - hint.right, innerHeight - hint.bottom) >= 0;
  return [...covered.map((element) => element.outerHTML), ...(fits ? [] : ["the screen's edge"])];
}"""


def take_hint(player):
    page, version = player.page, player.look()["version"]
    player.press("[data-hint]")
    advice = page.locator("#advice [data-suggests]")
    expect(advice).to_contain_text("ا")
    marked = page.locator("[aria-describedby=advice][aria-disabled=false]")
    expect(marked).to_have_attribute("data-move", advice.get_attribute("data-suggests"))
    box, felt, hand = (each.bounding_box() for each in (advice, *map(page.locator, SIDES)))
    assert felt["y"] + felt["height"] <= box["y"] <= hand["y"] - box["height"]
    assert player.look()["version"] == version


SIDES = (".felt", "#hand")


def test_a_guest_takes_a_hint_for_a_bid_a_trump_and_a_card_in_arabic(new_player):
    player = new_player("ar").play_bots()
    player.await_turn()
    take_hint(player)
    for phase, choice in (("trump", "[data-move='13']"), ("play", "[aria-describedby=advice]")):
        player.press(choice)
        player.press(choice)
        player.page.wait_for_selector(f"#table[data-phase={phase}][data-mine]")
        expect(player.page.locator("#advice p, [aria-describedby=advice]")).to_have_count(0)
        take_hint(player)


def test_the_clock_starts_again_while_a_hint_is_being_read(new_player):
    player = new_player().play_bots()
    turn = player.await_turn()["turn"]
    player.press("[data-hint]")
    clock = player.page.locator(".edge.bottom .clock")
    expect(clock).to_have_text(re.compile("^[5-8]$"))
    expect(clock).to_have_text(re.compile("^(9|1[012])$"))
    assert player.look()["turn"] == turn
    expect(player.page.locator("#advice [data-suggests]")).to_be_visible()


def test_one_hint_marks_all_four_cards_to_bury(new_player):
    player = new_player("tr").play_bots("gommeli")
    for choice in ("[data-move='16']", "[data-move=S]"):
        player.await_turn()
        player.press(choice)
        player.press(choice)
        player.page.wait_for_selector(choice, state="detached")
    player.page.wait_for_selector("#table[data-phase=bury][data-mine]")
    player.press("[data-hint]")
    marked = player.page.locator("#hand [aria-describedby=advice]")
    expect(marked).to_have_count(4)
    cards = player.page.get_attribute("#advice p", "data-suggests").split()
    for card in cards:
        expect(marked).to_have_count(4)
        player.press(f"#hand [data-move={card}]")
    player.press("button[data-bury]")
    player.page.wait_for_selector("#table[data-phase=play]")
    assert set(cards).isdisjoint(player.hand())


@cache
def longest_hint(language):
    names = pieces_in(language).bot_names
    frames = [advice_frame(advice, names, 0, language) for _, _, advice in [*every_hint(2)][::3]]
    longest = max(frames, key=lambda frame: len(" ".join(strip_tags(frame).split())))
    return re.search("<p .*?>(.*)</p>", longest, re.DOTALL)[1]


def ask(player):
    player.await_turn()
    player.press("[data-hint]")
    player.page.wait_for_selector("#advice [data-suggests] .idea")
    expect(player.page.locator("#advice p")).to_have_css("display", "grid")


@pytest.mark.parametrize(
    ("language", "game"), [("ar", "esli"), ("tr", "gommeli"), ("en", "kozmaca")]
)
def test_the_longest_hint_hides_no_card_or_choice_on_any_screen(new_player, language, game):
    player, longest = new_player(language), longest_hint(language)
    page = player.visit(f"/new/?variant={game}&solo=true").page
    page.check("[name=clock][value='120']", force=True)
    player.press("[data-open-table]")
    page.wait_for_url("**/t/*/")
    for phase in ("bid", "play"):
        page.set_viewport_size({"width": 360, "height": 640})
        if phase == "play" and game == "esli":
            declare(player)
        elif phase == "play":
            player.play_until(lambda _: page.locator(".trick .card").count())
        ask(player)
        page.locator("#advice p").evaluate("(hint, html) => hint.innerHTML = html", longest)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            # Cards take a moment to find their new places.
            page.wait_for_function(f"() => innerWidth === {width} && !({_COVERED})().length")


def test_a_hint_is_read_out_whole_and_a_choice_stays_put_between_its_two_taps(new_player):
    player, auditor = new_player(), Auditor()
    page = auditor.equip(player.page)
    ask(player.play_bots("kozmaca"))
    hint, choice = page.locator("#advice[role=status]"), page.locator("[aria-describedby=advice]")
    whole = re.compile(r"about \d+%\..*(Next best: \d+\.|Why not \d+\?) Its chance is about \d+%")
    expect(choice).to_have_accessible_description(whole)
    auditor.check(page, "hint")
    place, said = choice.bounding_box(), hint.text_content()
    player.press("[aria-describedby=advice]")
    expect(page.locator("#advice p")).to_have_class("visually-hidden")
    assert abs(choice.bounding_box()["y"] - place["y"]) < 5
    assert hint.text_content() == said
    player.press("[aria-describedby=advice]")
    expect(page.locator(".stage[data-advised]")).to_have_count(0)
    auditor.report()
