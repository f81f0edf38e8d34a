"""The search against brute force, in games of every shape."""

from itertools import islice
from random import Random

import pytest

from tables.certainty.claims import may_claim
from tables.certainty.search import Verdict, card_verdicts, is_sure, sure_card, tricks_left
from tables.perspective import perspective
from tables.rules.ruleset import CLASSIC, GOMMELI, IHALELI
from tests.certainty.brute_force import BruteForce
from tests.certainty.endings import GAMES, endings, positions, with_hidden_cards_swapped
from tests.rules.throw_aways import FIXED_TRUMP, PAIRS, THREE

each_game = pytest.mark.parametrize("ruleset", GAMES, ids=lambda ruleset: ruleset.key)


def verdict_of(sure):
    return Verdict.YES if sure else Verdict.NO


def check_cards(view, force):
    most = force.most_tricks_by_card()
    for need in range(tricks_left(view) + 2):
        expected = {card: verdict_of(tricks >= need) for card, tricks in most.items()}
        assert card_verdicts(view, need) == expected, (view, need)
        assert is_sure(view, need) is verdict_of(any(expected.values())), (view, need)
        assert sure_card(view, need) in ([card for card in most if expected[card]] or [None])
    return max(most.values())


@pytest.mark.parametrize(
    ("ruleset", "tricks", "deals", "most_layouts"),
    [
        *((ruleset, 2, 12, 500) for ruleset in GAMES),
        *((ruleset, 3, 12, 20) for ruleset in GAMES),
        *(pytest.param(ruleset, 3, 16, 60, marks=pytest.mark.slow) for ruleset in GAMES),
        # Only strict duties reveal enough to leave few layouts so early.
        pytest.param(IHALELI, 4, 40, 6, marks=pytest.mark.slow),
        pytest.param(PAIRS, 4, 10, 6, marks=pytest.mark.slow),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_each_cards_verdict_is_that_of_brute_force(ruleset, tricks, deals, most_layouts):
    # The undealt cards of the game for three multiply its layouts.
    deals, most_layouts = (
        (deals * 2, most_layouts * 2) if ruleset.seats == 3 else (deals, most_layouts)
    )
    checked = 0
    for match in endings(ruleset, tricks, deals):
        view = perspective(match, match.deal.chooser)
        if len((force := BruteForce(view, most_layouts + 1)).layouts) <= most_layouts:
            check_cards(view, force)
            checked += 1
    assert checked


@each_game
def test_a_seat_that_is_not_to_act_gets_its_verdict_too(ruleset):
    for number, match in enumerate(endings(ruleset, 2, 8)):
        view = perspective(match, ruleset.seat_after(match.deal.to_act, 1 + number % 2))
        most = BruteForce(view).most_tricks()
        assert [is_sure(view, need) for need in (most, most + 1)] == [Verdict.YES, Verdict.NO]


@pytest.mark.parametrize(
    ("ruleset", "seed", "turn"),
    [(CLASSIC, 40, 43), (IHALELI, 23, 41), (THREE, 23, 41), (PAIRS, 137, 40), (FIXED_TRUMP, 0, 41)],
    ids=lambda value: getattr(value, "key", None),
)
def test_a_trick_that_takes_a_guess_is_not_sure_though_each_layout_offers_it(ruleset, seed, turn):
    match = list(positions(ruleset, seed))[turn]
    view = perspective(match, match.deal.chooser)
    force = BruteForce(view)
    with_cards_shown = force.most_tricks_double_dummy()
    assert check_cards(view, force) < with_cards_shown
    assert is_sure(view, with_cards_shown) is Verdict.NO


@each_game
def test_swapping_hidden_cards_changes_no_answer(ruleset):
    swaps = 0
    for number, match in enumerate(endings(ruleset, 3, 3)):
        seat = match.deal.chooser
        other = with_hidden_cards_swapped(match, seat, Random(number))
        swaps += other.deal.hands != match.deal.hands
        for need in (1, 2, 3):
            answers = [card_verdicts(perspective(each, seat), need, 40) for each in (match, other)]
            assert answers[0] == answers[1]
    assert swaps > 5


@each_game
def test_a_small_budget_gives_unknown_and_never_a_wrong_answer(ruleset):
    unknown = 0
    for match in endings(ruleset, 3, 10):
        view = perspective(match, match.deal.chooser)
        hurried = is_sure(view, 1, budget=4)
        assert hurried in (Verdict.UNKNOWN, is_sure(view, 1))
        unknown += hurried is Verdict.UNKNOWN
    assert unknown


@pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI], ids=["classic", "ihaleli"])
def test_a_lone_players_claim_needs_no_budget(ruleset):
    for match in (match for seed in range(10) for match in positions(ruleset, seed)):
        view = perspective(match, match.deal.to_act)
        assert is_sure(view, tricks_left(view), budget=0) is not Verdict.UNKNOWN


@pytest.mark.parametrize("blind", [True, False])
def test_the_kitty_and_ones_own_buried_cards_make_more_tricks_sure(blind):
    helped = set()
    for match in endings(GOMMELI.with_rules(blind_bury=blind), 2, 60):
        view = perspective(match, match.deal.to_act)
        forgetful = view._replace(kitty=(), buried=(), buried_count=0)
        if any(is_sure(view, need) and not is_sure(forgetful, need) for need in (1, 2)):
            check_cards(view, BruteForce(view))
            helped.add(view.seat == view.declarer)
    assert helped == {True, False}


def test_a_spectator_is_sure_of_nothing():
    view = perspective(next(islice(positions(CLASSIC, 0), 40, None)), None)
    assert not may_claim(view)
    with pytest.raises(ValueError, match="only a seat"):
        is_sure(view, 1)
