import json

import pytest

from tables.perspective import perspective
from tables.puzzles.queries.pack import pack
from tables.puzzles.shipped import shipped
from tables.puzzles.solutions import answers_in, cards_in
from tables.rules.cards import RANKS, SUITS, of_suit
from tables.rules.ruleset import RULESETS
from tests.browser.audit import Auditor
from tests.certainty.brute_force import BruteForce
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer
from tests.puzzles.solver import await_state, go_on, on_show, play_card, press, shipped_where, solve
from tests.puzzles.test_shipped import layout_of, start_of

_ROWS = """() => [...document.querySelectorAll("#facts tbody tr")].map((row) =>
  [...row.querySelectorAll("[data-fact]")].map((card) => card.dataset.fact).sort())"""
_OUT_OF_PLACE = """() => {
  const parts = ["#task", ".trick", "#facts", ".status", "#hand"].map((name) =>
    [name, document.querySelector(name).getBoundingClientRect()]);
  return parts.filter(([, box], at) => box.left < 0 || box.right > innerWidth
    || box.bottom > (parts[at + 1]?.[1].top ?? innerHeight) + 1).map(([name]) => name);
}"""


def open_at(new_player, puzzle, language="en"):
    player = new_player(language).visit(f"/puzzles/{puzzle.id}/")
    assert on_show(player) == puzzle
    return player


def played_in_grid(page):
    cells = page.locator("#facts tfoot td").all_inner_texts()
    return {
        suit + rank
        for suit, cell in zip(SUITS, cells, strict=True)
        for run in cell.replace("10", "T").split()
        for rank in RANKS[RANKS.index(run[0]) : RANKS.index(run[-1]) + 1]
    }


def await_rating(player, sign):
    player.page.wait_for_selector(f"#change.{sign}")
    return int(player.page.inner_text("#rating"))


def test_a_new_arabic_guest_on_a_phone_finishes_five_puzzles(new_player):
    player, ratings, seen = new_player("ar").visit("/puzzles/"), [], set()
    for _ in range(5):
        on_show(player)
        assert player.page.inner_text("#headline").startswith("خذ")
        assert not player.page.is_visible("[data-idea]")
        puzzle = solve(player)
        assert player.page.get_attribute("[data-idea]", "data-idea") == puzzle.ideas[0]
        ratings.append(await_rating(player, "up"))
        seen.add(puzzle.id)
        go_on(player)
    assert (len(seen), ratings) == (5, sorted(set(ratings)))
    waiting = on_show(player)
    player.page.reload()
    assert (on_show(player), player.page.inner_text("#rating")) == (waiting, str(ratings[-1]))


def test_a_wrong_card_is_beaten_in_the_layout_shown_and_a_second_try_is_unrated(new_player):
    def refuted_elsewhere(puzzle):
        deal = start_of(puzzle).deal
        wrong = [[c, *cards_in(puzzle.tree[c])] for c in puzzle.tree if c not in puzzle.answers]
        return next((play for play in wrong if layout_of(deal, play) != deal.hands), None)

    puzzle = shipped_where(lambda each: each.variant == "ihaleli" and refuted_elsewhere(each))
    player, play = open_at(new_player, puzzle), refuted_elsewhere(puzzle)
    play_card(player, play[0])
    await_state(player, "wrong")
    hidden = layout_of(start_of(puzzle).deal, play)[1:]
    assert player.page.evaluate(_ROWS) == [sorted(hand) for hand in hidden]
    rating = await_rating(player, "down")
    player.page.wait_for_selector("#facts .gone")
    press(player, "again")
    solve(player)
    go_on(player)
    assert player.page.inner_text("#rating") == str(rating)


def test_a_later_card_is_judged_too_and_any_right_one_will_do(new_player):
    def later_trap(puzzle):
        turn = puzzle.tree[puzzle.answers[-1]][1]
        return next((card for card in turn if card not in answers_in(turn)), None)

    puzzle = shipped_where(lambda each: len(each.answers) > 1 and later_trap(each))
    player = open_at(new_player, puzzle)
    play_card(player, puzzle.answers[-1])
    play_card(player, later_trap(puzzle))
    await_state(player, "wrong")
    await_rating(player, "down")
    press(player, "again")
    solve(player, choose=-1)


def test_the_solution_plays_itself_and_counts_as_a_miss(new_player):
    puzzle = shipped_where(lambda each: each.tricks == 4 and each.need == 3)
    player = open_at(new_player, puzzle)
    press(player, "solution")
    player.page.wait_for_selector("[data-puzzle-state=solution] #owed i:nth-child(3)[data-taken]")
    await_rating(player, "down")
    go_on(player)
    assert player.page.url.endswith("/puzzles/")


def test_the_facts_are_just_what_some_layout_allows(new_player):
    player = new_player()
    short = [each for each in shipped().values() if each.tricks == 3]
    for variant in RULESETS:
        puzzle = [each for each in short if each.variant == variant][-1]
        view = perspective(start_of(puzzle), 0)
        layouts = BruteForce(view).layouts
        seats = [seat for seat in range(1, view.ruleset.seats) if seat != view.open_seat]
        possible = [sorted({card for hands in layouts for card in hands[seat]}) for seat in seats]
        on_show(player.visit(f"/puzzles/{puzzle.id}/"))
        assert player.page.evaluate(_ROWS)[: len(seats)] == possible
        played = {card for trick in (*view.tricks, view.trick) for card in trick.cards}
        assert played_in_grid(player.page) == played


def test_a_try_that_did_not_arrive_is_sent_again_with_the_next_tap(new_player):
    player = new_player().visit("/puzzles/")
    player.page.route("**/try/", lambda route: route.abort(), times=1)
    before = int(player.page.inner_text("#rating"))
    solve(player)
    player.page.wait_for_selector("#notice :text('not saved yet')")
    go_on(player)
    assert int(player.page.inner_text("#rating")) > before


@pytest.mark.parametrize(
    ("language", "variant", "size"),
    [("ar", "classic", (360, 640)), ("en", "esli", (360, 640)), ("tr", "gommeli", (320, 568))],
)
def test_the_longest_fit_a_phone_and_pass_the_audit_in_each_state(
    new_player, language, variant, size
):
    puzzle = [each for each in shipped().values() if (each.variant, each.tricks) == (variant, 5)][
        -1
    ]
    auditor, player = Auditor(), new_player(language)
    page = auditor.equip(player.page)
    page.set_viewport_size({"width": size[0], "height": size[1]})

    def check(state):
        assert page.evaluate(_OUT_OF_PLACE) == [], state
        auditor.check(page, state)

    on_show(player.visit(f"/puzzles/{puzzle.id}/"))
    check("open")
    play_card(player, puzzle.natural)
    page.wait_for_selector("[data-puzzle-state=wrong] #table[data-taker]:not([data-active])")
    check("wrong")
    press(player, "again")
    solve(player)
    check("solved")
    page.tap("[data-opens=kind-dialog]")
    auditor.check(page, "choosing")
    auditor.report()


def test_the_widest_grid_fits_a_narrow_phone_either_way_up(new_player):
    def across(puzzle):
        unseen = [card for hand in start_of(puzzle).deal.hands[1:] for card in hand]
        return sum(max(3, len(of_suit(unseen, suit))) for suit in SUITS)

    player = open_at(new_player, max(shipped().values(), key=across), "tr")
    for width, height in [(320, 568), (640, 360)]:
        player.page.set_viewport_size({"width": width, "height": height})
        box = player.page.locator("#facts").bounding_box()
        assert 0 < box["x"] < box["x"] + box["width"] < width


def test_the_pack_works_with_the_server_gone_and_keeps_its_place(new_page):
    first, second, third, *_ = [puzzle["id"] for puzzle in json.loads(pack())]
    page = new_page("ar", service_workers="allow", reduced_motion="reduce")
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        player = OfflinePlayer(page, server.url).visit("/rules/").await_worker()
        server.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        player.visit("/").press("a[href='/offline/puzzles/']")
        assert solve(player).id == first
        go_on(player)
        assert solve(player).id == second
        assert on_show(player.visit("/puzzles/")).id == third
        assert (page.inner_text("#place"), page.get_attribute("html", "lang")) == ("3 / 100", "ar")
