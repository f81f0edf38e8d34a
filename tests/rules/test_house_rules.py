from itertools import product

import pytest

from tables.rules import house_rules
from tables.rules.cards import DECK, SUITS, of_suit
from tables.rules.house_rules import BadOptionError, with_options
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, KOZMACA, RULESETS
from tables.rules.scoring import safe_tricks, score

USUAL = {
    CLASSIC: {},
    IHALELI: {"min_bid": 5, "all_pass": "dealer", "scoring": "tens", "defenders_need": 1}
    | {"break_trump": True, "slam_wins": False},
    ESLI: {"min_bid": 8, "all_pass": "first", "scoring": "tricks", "defenders_need": 2}
    | {"break_trump": False, "slam_wins": True, "open_hand": True},
    KOZMACA: {"over_limit": 3, "break_trump": True},
    GOMMELI: {"min_bid": 8, "all_pass": "first", "scoring": "tricks", "defenders_need": 1}
    | {"break_trump": True, "slam_wins": False, "blind_bury": True},
}
each_game = pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)


@each_game
def test_the_usual_rules_change_nothing(game):
    assert house_rules.values_of(game) == USUAL[game]
    assert with_options(game, USUAL[game]) == (game, game.default_length)


@each_game
def test_every_combination_reads_back_from_what_differs(game):
    choices = house_rules.choices(game)
    for ending, *values in product(house_rules.LONGEST, *choices.values()):
        chosen = dict(zip(choices, values, strict=True))
        ruleset, length = with_options(game, {ending: 3, **chosen})
        assert house_rules.values_of(ruleset) == chosen
        differs = dict(chosen.items() - USUAL[game].items())
        assert house_rules.options_of(ruleset, length) == {ending: 3, **differs}
        assert with_options(game, {ending: 3, **differs}) == (ruleset, 3)


def test_case_spaces_and_arabic_digits_do_not_matter():
    loose = {"min_bid": "٧", "all_pass": " Dealer", "open_hand": "FALSE", "deals": 2.0}
    exact = {"min_bid": 7, "all_pass": "dealer", "open_hand": False, "deals": 2}
    assert with_options(ESLI, loose) == with_options(ESLI, exact)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (CLASSIC, {"break_trump": True}, '"break_trump" is not an option of classic'),
        (ESLI, {"min_bid": 6}, '"min_bid" must be 7 or 8, not 6'),
        (ESLI, {"defenders_need": True}, '"defenders_need" must be 0, 1 or 2, not true'),
        (ESLI, {"open_hand": 0}, '"open_hand" must be true or false, not 0'),
        (ESLI, {"scoring": None}, '"scoring" must be "tens" or "tricks", not null'),
        (KOZMACA, {"over_limit": [3]}, '"over_limit" must be 2, 3 or 0, not a list'),
        (KOZMACA, {"target": 1002}, '"target" must be a whole number from 1 to 1001, not 1002'),
        (CLASSIC, {"deals": 33}, '"deals" must be a whole number from 1 to 32, not 33'),
        (GOMMELI, {"target": 1, "deals": 1}, 'a match has "deals" or "target", not both'),
    ],
)
def test_a_bad_option_is_named_with_its_cause(game, options, cause):
    with pytest.raises(BadOptionError) as caught:
        with_options(game, options)
    assert (caught.value.option, str(caught.value)) == (next(iter(options)), cause)


@pytest.mark.parametrize(
    ("limit", "bid", "safe"),
    [(3, 4, "4 5 6"), (2, 4, "4 5"), (0, 10, "10 11 12 13"), (3, 12, "12 13"), (0, 0, "0")],
)
def test_a_bid_in_koz_maca_pays_only_within_its_safe_range(limit, bid, safe):
    ruleset, _ = with_options(KOZMACA, {"over_limit": limit})
    paid = [tricks for tricks in range(14) if score(ruleset, bid, tricks, None) > 0]
    assert paid == list(safe_tricks(ruleset, bid)) == list(map(int, safe.split()))


def test_a_slam_comes_first_and_the_others_are_placed_by_their_totals():
    ruleset, _ = with_options(IHALELI, {"slam_wins": True})
    suits = [of_suit(DECK, suit) for suit in SUITS]
    match = Match.start(ruleset, 8, 3, tuple(suits)).apply("13").apply("S")
    while match.deal.result is None:
        match = match.apply(match.deal.legal()[0])
    earlier = match.deal.result._replace(scores=(-500, 5, 9, 5))
    match = Match(8, match.deal, (earlier, *match.results))
    assert match.totals == (-370, -125, -121, -125)
    assert (match.winners, match.places) == ((0,), (1, 3, 2, 3))
