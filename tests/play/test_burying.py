"""Burying by touch, by mouse and by keyboard, and what the others see and hear meanwhile."""

from contextlib import closing, suppress
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from tables.board.pieces import pieces_in
from tests.browser.audit import Auditor
from tests.browser.driver import SELECTED
from tests.browser.finger import Finger, spot_of
from tests.browser.listener import Listener
from tests.harness.client import Visitor


def declare(player):
    """Bids every trick against bots and names a trump. Returns the view at the burying."""
    player.play_bots("gommeli").answered(player.await_turn())
    for _ in range(2):
        player.page.press("[data-move='16']", "Enter")
    view = player.await_turn()
    player.answered(view)
    for _ in range(2):
        player.page.press(f"[data-move={view['choice']}]", "Enter")
    return player.await_turn()


def declare_by_socket(page):
    page.play_until(lambda page: page.legal).move("16")
    page.wait_for(lambda page: page.phase == "trump").move()
    return page.wait_for(lambda page: page.phase == "bury")


def cards_in(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "all => all.map(card => card.dataset.card)"
    )


def tap(page, *cards):
    for card in cards:
        page.touchscreen.tap(*spot_of(page, card))


@pytest.mark.slow
def test_four_cards_are_chosen_changed_and_then_confirmed_together(new_player):
    player = new_player()
    page, view, hand = player.page, declare(player), player.hand()
    a, b, c, d, e, f = hand[::2][:6]
    expect(page.locator(".tray .if-blind")).to_be_visible()
    expect(page.locator(".kitty .back")).to_have_count(4)

    tap(page, a, a)
    expect(page.locator("#hand .card")).to_have_count(15)
    player.press(f"[data-chosen={a}]")
    expect(page.locator("#hand .card")).to_have_count(16)
    tap(page, a, b, c, a)
    player.press(f"[data-chosen={b}]")
    assert cards_in(page, ".tray") == [c]
    assert [each["move"] for each in player.sent if each["type"] == "select"][-1] == c
    expect(page.locator("[data-bury]")).to_be_disabled()
    tap(page, d, e)
    for _ in range(2):
        Finger(page).flick(spot_of(page, f))
    with player.connecting():
        page.reload()
    assert cards_in(page, ".tray") == [c, d, e, f]
    expect(page.locator(SELECTED)).to_have_count(4)
    assert player.sent_values("move")[2:] == [a]

    view = player.await_turn()
    player.answered(view)
    player.press("[data-bury]")
    after = player.await_turn()
    assert (after["phase"], int(after["version"])) == ("play", int(view["version"]) + 1)
    came = page.locator("#hand [data-new]").evaluate_all("all => all.map(c => c.dataset.move)")
    assert {*came} == {*player.hand()} - {*hand} == {*cards_in(page, ".fresh-kitty")}
    assert len(came) == 4
    expect(page.locator(".fresh-kitty")).to_be_visible()
    [kept] = page.evaluate(
        "Object.keys(localStorage).filter(key => key.includes('shuffle'))"
        ".map(key => JSON.parse(localStorage[key]))"
    )
    assert (kept["hands"], kept["kitties"]) == (["".join(sorted(hand))], ["".join(sorted(came))])

    player.move(after)
    player.await_turn()
    expect(page.locator(".fresh-kitty")).to_be_hidden()
    player.press(".kitty")
    shown = cards_in(page, "#kitty-dialog[open]")
    assert ({*shown[:4]}, shown[4:]) == ({*came}, [c, d, e, f])


@pytest.mark.slow
def test_two_clicks_bury_one_card_and_one_click_never_does(new_player):
    player = new_player(phone=False)
    player.page.add_init_script("localStorage['batak:oneTap'] = 'true'")
    view = declare(player)
    for count in range(4):
        assert view["phase"] == "bury"
        player.answered(view)
        player.page.mouse.click(*view["spot"])
        expect(player.page.locator(SELECTED)).to_have_attribute("data-move", view["choice"])
        assert len(player.sent_values("move")) == 2 + count
        player.page.mouse.click(*view["spot"])
        view, before = player.await_turn(), view
        assert int(view["version"]) == int(before["version"]) + 1
        assert player.sent_values("move")[2 + count :] == [before["choice"]]
    assert (view["phase"], view["cards"]) == ("play", 16)


@pytest.mark.slow
def test_a_keyboard_buries_and_a_screen_reader_follows(new_player):
    player, auditor = new_player(phone=False), Auditor()
    listener, page = Listener(player), auditor.equip(player.page)
    declare(player)
    hand, names = player.hand(), pieces_in("en").card_names
    assert listener.focus()["move"] == hand[0]
    for key in ("Enter", "ArrowRight", "Space", "Escape", *["ArrowRight", "Enter"] * 3):
        page.keyboard.press(key)
    expect(page.locator("[data-bury]")).to_be_focused()
    expect(page.locator(".tray [role=status]")).to_have_text("4 of 4 chosen")
    auditor.check(page, "burying")

    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name=f"Take back: {names[hand[4]]}")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("[data-phase=play]")
    assert player.sent[-1]["cards"] == [hand[at] for at in (0, 2, 3, 5)]
    assert listener.focus()["legal"]
    kitty = ", ".join(names[card] for card in cards_in(page, ".fresh-kitty"))
    assert listener.heard()[-2].endswith(f" took the kitty: {kitty}")
    assert listener.heard()[-1] == "Your turn: play a card"
    auditor.check(page, "kitty")
    page.press(".kitty", "Enter")
    auditor.check(page, "dialog")
    auditor.report()


@pytest.mark.slow
def test_a_defender_sees_and_hears_the_buried_cards_only_at_the_score(new_player, site):
    host, player = Visitor(site.url), new_player()
    listener, page, names = Listener(player), player.page, pieces_in("en").card_names
    code = host.open_table("gommeli", deals=1, relaxed="true")
    with player.connecting():
        player.visit(f"/t/{code}/")
    page.wait_for_selector("#table[data-seat]", state="attached")
    with closing(host.connect(code)) as declarer:

        def both_play_until(condition):
            while not condition():
                player.move_if_asked()
                with suppress(TimeoutError):
                    declarer.receive(0.02)
                    if declarer.legal and not condition():
                        declarer.move()

        declarer.send("start")
        both_play_until(lambda: declarer.legal)
        declare_by_socket(declarer)
        buried = declarer.hand[:4]
        declarer.send("bury", cards=buried[:2], version=declarer.version)
        expect(page.locator(".tray .back")).to_have_count(2)
        expect(page.locator("#prompt")).to_contain_text("is burying four cards")
        declarer.wait_for(lambda each: len(each.hand) == 14)
        declarer.send("bury", cards=buried[2:], version=declarer.version)
        expect(page.locator(".fresh-kitty [data-card]")).to_have_count(4)
        assert not {*buried} & {*cards_in(page, ".stage")}
        both_play_until(lambda: declarer.phase == "over")
    expect(page.locator("#buried")).to_be_visible()
    # If the defenders tie, the match goes on, and the page ends on a later deal's cards.
    burials = [deal["moves"][-52:-48] for deal in host.record(code)["deals"]]
    assert (burials[0], burials[-1]) == (buried, cards_in(page, "#buried"))
    first_deal = takewhile(lambda line: not line.startswith("Deal 2"), listener.heard())
    told = [line for line in first_deal if any(names[card] in line for card in buried)]
    assert told == ["Buried cards: " + ", ".join(names[card] for card in buried)]


def test_a_bad_request_to_bury_gets_its_reason_and_buries_nothing(site):
    visitor = Visitor(site.url)
    with closing(visitor.connect(visitor.play_bots("gommeli"))) as page:
        hand, version = declare_by_socket(page).hand, page.version
        for cards, reason in (
            (hand[0], "MALFORMED"),
            ([], "MALFORMED"),
            (hand[:5], "TOO_MANY_BURIED"),
            ([hand[0], hand[0]], "NOT_HELD"),
            ([hand[0], "pass"], "CARD_EXPECTED"),
        ):
            page.send("bury", cards=cards, version=version)
            assert (page.refusal(), page.hand) == (reason, hand)
        for _ in range(2):
            page.send("bury", cards=[card.lower() for card in hand[:2]], version=version)
        assert (page.refusal(), {*page.hand}) == ("STALE", {*hand[2:]})
