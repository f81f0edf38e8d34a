"""What the page draws on the felt, for games of every shape and on screens of every shape."""

from itertools import combinations, product
from random import Random

import pytest

from tables.board.frames import Screen, swap
from tables.board.personal import arrange
from tables.board.pieces import pieces_in
from tables.board.scene import Scene, edges_of_seats
from tables.rules.bidding import binding_bids
from tables.rules.card_sources import Fixed
from tables.rules.cards import DECK
from tables.rules.ruleset import CLASSIC, ESLI, KOZMACA
from tables.rules.scoring import side_tricks
from tables.steps.pace import Moment
from tests.board.matches import random_match
from tests.rules.throw_aways import PAIRS, THREE
from tests.steps.states import dealt, moved

SCREENS = ((360, 640), (740, 360), (1280, 720))
OTHER_SCREENS = ((320, 568), (640, 360), (768, 1024), (900, 600))

_SHOW = """async (text) => {
  await htmx.swap({ text, sourceElement: document.body, target: document.body, swap: "none" });
}"""
_SEATS = """() => Object.fromEntries([...document.querySelectorAll(".edge")].map((seat) => {
  const { edge } = seat.dataset, slot = document.getElementById(`played-${edge}`);
  const count = (selector) => seat.querySelectorAll(selector).length;
  const wears = (part) => getComputedStyle(slot, part).display !== "none"
    && slot.checkVisibility({ visibilityProperty: true });
  return [edge, {
    backs: count(".backs .card"), pile: count(".pile .card"),
    pips: [count(".taken"), count(".owed"), count(".extra")],
    led: wears("::before"), best: wears("::after"),
  }];
}))"""
# Each card, with the width and height of what a finger can hit through its middle.
_REACH = """() => [...document.querySelectorAll("button.card")].map((card) => {
  const box = card.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const run = (across, down) => {
    let steps = 0;
    while (document.elementFromPoint(x + across * steps, y + down * steps) === card) steps++;
    return steps;
  };
  return [card.dataset.move, run(1, 0) + run(-1, 0), run(0, 1) + run(0, -1)];
})"""
# Each open card's size of type, and whether nothing covers its rank.
_RANKS_IN_SIGHT = """() => [...document.querySelectorAll(".laid-open .card")].map((card) => {
  const range = new Range();
  range.selectNodeContents(card);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  const clear = [left + 1, right - 2]
    .every((x) => document.elementFromPoint(x, (top + bottom) / 2) === card);
  return [card.textContent, parseFloat(getComputedStyle(card).fontSize), clear];
})"""
_BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((each) => ({ ...each.getBoundingClientRect().toJSON(), name: each.id || each.className }))
  .filter((box) => box.width)"""


@pytest.fixture
def page(new_player):
    return stage_for(new_player(), "classic")


def stage_for(player, game):
    """A table of that game, which shows whatever frames a test gives it."""
    player.page.add_init_script("localStorage.setItem('batak:playForced', 'false')")
    player.play_bots(game).await_turn()
    player.press("[data-dismiss=all]")
    player.page.route_web_socket("**/ws/**", lambda socket: None)
    player.page.reload()
    # The socket is silent, and the notice of that would lie over the far seat's cards.
    player.page.eval_on_selector(".connection", "notice => notice.style.display = 'none'")
    return player.page


def show(page, screen, table, viewer):
    sizes = {"seats": table.ruleset.seats, "handSize": table.ruleset.hand_size}
    page.evaluate(
        "(sizes) => Object.assign(document.querySelector('.stage').dataset, sizes)", sizes
    )
    fragments = Scene(table).fragments(viewer + 1, "en", Moment(table.opens_at))
    page.evaluate(_SHOW, screen.frame(table.version, fragments))


def show_hand(page, cards):
    held = pieces_in("en").legal_cards
    page.evaluate(_SHOW, swap("hand", "".join(held[card] for card in arrange(cards))))


def assert_clear(page, selector):
    """Each is wholly on the screen, and clear of the others."""
    boxes, size = page.evaluate(_BOXES, selector), page.viewport_size
    assert boxes
    for box in boxes:
        assert 0 <= box["left"] < box["right"] <= size["width"], box
        assert 0 <= box["top"] < box["bottom"] <= size["height"], box
    for a, b in combinations(boxes, 2):
        shared = min(a["right"], b["right"]) - max(a["left"], b["left"])
        # Tilted cards may touch.
        assert min(shared, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 4, (
            size,
            a,
            b,
        )


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", [CLASSIC, THREE, PAIRS], ids=lambda game: game.key)
def test_backs_piles_pips_and_marks_follow_the_deal(page, ruleset):
    screen, edges = Screen(), edges_of_seats(0, ruleset.clockwise, ruleset.seats)
    page.evaluate(_SHOW, swap("tally-top", ""))
    for table in random_match(ruleset)[:64]:
        show(page, screen, table, 0)
        deal, drawn = table.match.deal, page.evaluate(_SEATS)
        trick, bidding = deal.trick, deal.phase == "bid"
        bids = bidding or binding_bids(ruleset, deal.calls, deal.declarer, deal.contract)
        for seat, edge in enumerate(edges):
            bid, taken = None if bidding else bids[seat], side_tricks(ruleset, deal.taken, seat)
            pips = [0, 0, 0] if bid is None else [min(taken, bid), bid - taken, taken - bid]
            assert drawn[edge] == {
                "backs": len(deal.hands[seat]) if seat else 0,
                "pile": deal.taken[seat],
                "pips": [max(0, each) for each in pips],
                "led": bool(trick.cards) and seat == trick.leader,
                "best": bool(trick.cards) and seat == trick.winner(deal.trump),
            }
        trumps = page.eval_on_selector_all(
            ".trump > * > .suit", "all => all.map(s => s.dataset.suit)"
        )
        assert trumps == ([deal.trump] if deal.trump else [])


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", [CLASSIC, KOZMACA], ids=lambda game: game.key)
def test_nothing_covers_a_seat_or_a_card_on_any_screen(new_player, ruleset):
    page, tables = stage_for(new_player(), ruleset.key), random_match(ruleset)
    last_to_play = next(t for t in tables if len(t.match.deal.trick.cards) == ruleset.seats - 1)
    screen = Screen()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        show(page, screen, tables[2], tables[2].chooser)
        assert_clear(page, ".plate, .call, .trump, #choices > *, #hand")
        for viewer in range(ruleset.seats):
            show(page, screen, last_to_play, viewer)
            assert_clear(page, ".plate, .slot, .trump, #hand, .tool")
            for card, across, down in page.evaluate(_REACH):
                assert across >= 30 and down >= 44, (width, viewer, card)


def with_open_hand(shape):
    """Seat 2's, with suits of these lengths, and its turn to play."""
    laid = [card for at, count in enumerate(shape) for card in DECK[13 * at :][:count]]
    others = [card for card in DECK if card not in laid]
    hands = tuple(map(tuple, (others[::3], others[1::3], laid, others[2::3])))
    table = moved(moved(dealt(ESLI, given_cards=Fixed(3, hands)), "13"), "C")
    return moved(moved(table)), laid


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_a_tip_leaves_the_open_hand_clear_of_the_rest(new_player, language):
    page, screen = stage_for(new_player(language), "esli"), Screen()
    table, _ = with_open_hand((6, 3, 2, 2))
    for (width, height), viewer in product((*SCREENS, (390, 700)), range(4)):
        page.set_viewport_size({"width": width, "height": height})
        show(page, screen, table, viewer)
        page.locator(".pointer").last.evaluate("tip => { tip.hidden = false; }")
        assert_clear(page, ".plate, .sides p, .slot, .trump, .laid-open, #hand")


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(6, 3, 2, 2), (7, 2, 2, 2)], ids=str)
def test_an_open_hand_can_be_read_from_every_seat_and_tapped_by_the_declarer(new_player, shape):
    page, screen = stage_for(new_player(), "esli"), Screen()
    table, laid = with_open_hand(shape)
    for (width, height), large in product((*SCREENS, *OTHER_SCREENS), (False, True)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(
            "(on) => document.documentElement.toggleAttribute('data-large-print', on)", large
        )
        for viewer in range(4):
            show(page, screen, table, viewer)
            assert_clear(page, ".plate, .sides p, .slot, .trump, .laid-open, #hand, .tool")
            where = (width, large, viewer)
            for card, across, down in page.evaluate(_REACH) if viewer == 0 else ():
                least = 40 if (width, large) == (360, False) and card in laid else 30
                assert across >= least and down >= 40, (*where, card)
            ranks = page.evaluate(_RANKS_IN_SIGHT)
            assert len(ranks) == (0 if viewer == 2 else 13), where
            assert not [rank for rank, size, clear in ranks if size < 14 or not clear], where


@pytest.mark.slow
def test_twenty_cards_can_each_be_hit(page):
    show_hand(page, DECK[:40:2])
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        reach = page.evaluate(_REACH)
        assert len(reach) == 20
        assert all(across >= 30 and down >= 44 for _, across, down in reach), (width, reach)


@pytest.mark.slow
def test_a_phones_two_rows_break_between_suits_where_they_can(page):
    rng, kept_whole = Random(1), 0
    for _ in range(60):
        chosen = rng.sample(DECK, rng.randint(8, 13))
        show_hand(page, cards := tuple(card for card in DECK if card in chosen))
        boxes = page.evaluate(_BOXES, "#hand .card")
        suits = [card[0] for card in arrange(cards)]
        assert [box["name"][1] for box in boxes] == suits
        first = sum(box["top"] == boxes[0]["top"] for box in boxes)
        breaks = [
            at
            for at in range(max(1, len(suits) - 8), 9)
            if suits[at - 1 : at] != suits[at : at + 1]
        ]
        assert first in (breaks or [(len(suits) + 1) // 2])
        kept_whole += bool(breaks)
    assert 45 < kept_whole < 60
