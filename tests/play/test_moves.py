"""A press makes the move that was meant, once."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LEGAL, SELECTED

BARRED = "#hand [aria-disabled=true]"


@pytest.mark.smoke
def test_a_flurry_of_taps_makes_one_move(new_player):
    guest = new_player().play_bots()
    view = guest.reach_first_card()
    before = len(guest.sent_values("move"))
    guest.move(view)
    guest.page.touchscreen.tap(*view["spot"])
    assert guest.await_turn()["cards"] == 12
    guest.page.reload()
    assert len(guest.hand()) == 12
    assert guest.sent_values("move")[before:] == [view["choice"]]


def test_a_double_click_makes_one_move(new_player):
    guest = new_player().play_bots()
    view = guest.reach_first_card()
    before = len(guest.sent_values("move"))
    guest.page.mouse.click(*view["spot"])
    expect(guest.page.locator("#hand .card")).to_have_count(12)
    # The second half of the double click comes down on a card of the next turn.
    guest.page.locator(LEGAL).first.hover()
    guest.page.mouse.down(click_count=2)
    guest.page.mouse.up(click_count=2)
    expect(guest.page.locator(SELECTED)).to_have_count(1)
    assert guest.sent_values("move")[before:] == [view["choice"]]


def test_two_tabs_that_answer_one_turn_make_one_move(new_player):
    guest = new_player().play_bots()
    view = guest.reach_first_card()
    held_back = []

    def lag(socket):
        socket.connect_to_server().on_message(lambda frame: held_back.append((socket, frame)))

    guest.page.context.route_web_socket("**/ws/**", lag)
    tab = guest.second_tab()
    while not held_back:
        tab.page.wait_for_timeout(20)
    guest.move(view)
    guest.await_turn()
    tab.move(view)
    for _ in range(200):
        if any("STALE" in frame for _, frame in held_back):
            break
        tab.page.wait_for_timeout(20)
    for socket, frame in list(held_back):
        socket.send(frame)
    expect(tab.page.locator("[data-reason=STALE]")).to_be_visible()
    assert tab.hand() == guest.hand()
    assert len(guest.hand()) == 12


@pytest.mark.smoke
@pytest.mark.parametrize("large_print", ["false", "true"])
def test_each_of_thirteen_cards_is_hit_as_itself_with_no_scrolling(new_player, large_print):
    guest = new_player()
    guest.page.add_init_script(f"localStorage.setItem('batak:largePrint', '{large_print}')")
    guest.play_bots()
    for reach in (guest.await_turn, guest.reach_first_card):
        assert reach()["cards"] == 13
        missed = guest.page.locator("button[data-move]").evaluate_all(
            """(buttons) => buttons.filter((button) => {
              // Cards overlap, but each keeps this much of its corner to itself.
              const { x, y } = button.getBoundingClientRect();
              const [width, height] = [41, 44];
              const spots = [0.1, 0.5, 0.9].flatMap((across) => [0.1, 0.5, 0.9].map(
                (down) => document.elementFromPoint(x + width * across, y + height * down)));
              return spots.some((hit) => hit?.closest("button") !== button);
            }).map((button) => button.dataset.move)"""
        )
        assert missed == []
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert guest.page.evaluate(size) == [360, 640]


@pytest.mark.smoke
def test_a_barred_card_says_why_without_asking_the_server(new_player):
    guest = new_player().play_bots()
    guest.await_turn()
    guest.press(BARRED)
    assert guest.page.inner_text("#notice") == "Make your bid first."

    guest.play_until(lambda view: view["mine"].startswith("MUST") and guest.page.is_visible(BARRED))
    sent = len(guest.sent)
    guest.press(BARRED)
    assert guest.page.inner_text("#notice").startswith("You must")
    assert guest.page.locator("#notice .suit").count() == 1
    assert len(guest.sent) == sent


def test_a_selection_is_sent_only_if_it_is_not_confirmed_within_a_moment(new_player):
    guest = new_player().play_bots()
    view = guest.await_turn()
    before = len(guest.sent)
    guest.page.locator(LEGAL).first.evaluate("(button) => { button.click(); button.click(); }")
    guest.answered(view)
    view = guest.reach_first_card()
    assert guest.sent[before]["type"] == "move"

    guest.press(LEGAL)
    for _ in range(1000):
        if guest.sent[-1]["type"] == "select":
            break
        guest.page.wait_for_timeout(20)
    assert (guest.sent[-1]["type"], guest.sent[-1]["move"]) == ("select", view["choice"])
