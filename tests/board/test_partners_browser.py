"""Eşli in a real browser: playing the open hand, waiting with one, and the result by side."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Auditor
from tests.browser.driver import LEGAL, SELECTED, Player
from tests.browser.finger import Finger, spot_of

pytestmark = pytest.mark.slow


def declare(player):
    """Win the auction against bots with 13, and play on until the open hand's turn."""
    player.await_turn()
    for _ in range(2):
        player.press('button[data-move="13"]')
    player.page.wait_for_selector("#table[data-phase=trump]")
    return open_turn(player)


def open_turn(player):
    return player.play_until(lambda view: view["phase"] == "play" and view["toPlay"] == "top")


def has_left(player, card):
    expect(player.page.locator(f'button[data-move="{card}"]')).to_have_count(0)
    assert player.sent_values("move")[-1] == card


def test_a_declarer_plays_the_open_hand_in_every_way_and_the_result_is_by_side(new_player):
    player, auditor = new_player(), Auditor()
    page, finger = auditor.equip(player.page), Finger(player.page)
    view = declare(player.open_table("esli").start())
    assert page.locator("#open-top button[data-move]").count() == 13
    expect(page.locator(".sides p")).to_have_text(
        ["Us 0 of 13 13 to make it", "Them took 0 2 to be safe"]
    )
    expect(page.locator("#log")).to_contain_text("Your partner is Kemal")
    expect(page.locator("#log")).to_contain_text("The open hand of Kemal: ")
    expect(page.locator("#log p").last).to_have_text("Your turn: play from the open hand")
    auditor.check(page, "open hand")

    player.press("#hand .card")
    expect(page.locator("#notice")).to_have_text("It is the open hand’s turn.")
    player.press("[data-hint]")
    expect(page.locator("#open-top [aria-describedby=advice]")).to_have_count(1)
    # The felt has made room for the hint.
    view = player.await_turn()
    page.touchscreen.tap(*view["spot"])
    expect(page.locator(f"#open-top {SELECTED}")).to_have_attribute("data-move", view["choice"])
    page.touchscreen.tap(*view["spot"])
    has_left(player, view["choice"])

    for rise, seconds in ((-40, 0.06), (-110, 0.6)):
        card = open_turn(player)["choice"]
        finger.down(spot_of(page, card)).slide(2, rise, seconds).lift()
        has_left(player, card)

    view = player.play_until(lambda view: view["toPlay"] == "bottom")
    player.press("#open-top .card")
    expect(page.locator("#notice")).to_have_text("It is your own hand’s turn.")
    hands = set()
    while len(hands) < 2:
        page.keyboard.press("ArrowDown")
        focused = page.locator(f"{LEGAL}:focus")
        card = focused.get_attribute("data-move")
        hands.add(focused.evaluate("card => card.parentElement.id"))
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        has_left(player, card)
        player.await_turn()
    assert hands == {"hand", "open-top"}

    player.play_until()
    assert page.locator(".podium li").count() == 2
    assert page.locator(".podium li .avatar").count() == 4
    expect(page.locator("#log")).to_contain_text("Nermin and Leyla, with")
    auditor.check(page, "podium")
    assert player.totals() == player.download_record()[1]["totals"]
    with page.expect_download():
        player.press("[data-share-picture]")
    auditor.report()


def test_a_partner_waits_with_a_reason_and_plays_once_the_declarer_has_gone(new_player):
    declarer = new_player().open_table("esli")
    partner = new_player().visit(declarer.page.url)
    partner.page.wait_for_selector("#table[data-seat='2']")
    declarer.start()
    while declarer.look().get("mine") is None:
        partner.move_if_asked()
    declare(declarer)
    page = partner.page
    expect(page.locator("#prompt")).to_contain_text("is choosing your card")
    expect(page.locator("#log")).to_contain_text("Your hand is open, and your partner plays it.")
    expect(page.locator(".top .clock")).not_to_be_empty()
    expect(page.locator(".bottom .clock")).to_be_empty()
    partner.press("#hand .card")
    expect(page.locator("#notice")).to_contain_text("Your partner is the declarer")
    assert not page.locator(SELECTED).count()

    declarer.page.evaluate(
        "() => Object.assign(document.forms.act, { action: 'leave/' }).requestSubmit()"
    )
    expect(page.locator("#log")).to_contain_text("With a bot as declarer, you play it.")
    view = partner.await_turn()
    partner.move(view)
    has_left(partner, view["choice"])


def test_the_open_hands_only_card_plays_itself(new_page, site):
    player = Player(new_page(reduced_motion="reduce"), site.url, play_forced=True)
    page = player.page
    declare(player.open_table("esli").start())
    laid = page.eval_on_selector_all("#open-top *", "all => all.map((card) => card.dataset.move)")
    while (view := player.await_turn())["phase"] == "play":
        if page.locator(LEGAL).count() > 1:
            player.move(view)
        else:
            player.answered(view)
    assert any(message.get("forced") and message["move"] in laid for message in player.sent)
