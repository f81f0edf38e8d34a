"""The expert's last three tricks, against a brute force and the engine's own scoring."""

from copy import copy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tables.bots import expert
from tables.bots.endings import binding_cards
from tables.perspective import perspective
from tables.rules.bidding import Call, binding_bids
from tables.rules.house_rules import ending_by
from tables.rules.match import Match
from tables.rules.ruleset import ESLI, IHALELI, KOZMACA, RULESETS
from tables.rules.scoring import DealResult, score, side_tricks
from tests.bots.search.deals import usual_and_house_rules
from tests.certainty.brute_force import BruteForce
from tests.certainty.endings import positions

pytestmark = pytest.mark.slow

# Some games seldom have an ending in which the choice of card matters.
DEALS = {"classic": 30, "ihaleli": 120, "esli": 120, "kozmaca": 30, "gommeli": 40}
MOST_LAYOUTS = 21


def turns(game):
    """Those of the last three tricks that offer a choice, for each seat that may make it."""
    rulesets = [ending_by(each, "deals") for each in usual_and_house_rules(game)]
    for seed in range(DEALS[game.key]):
        for match in positions(rulesets[seed % len(rulesets)], seed):
            deal = match.deal
            if len(deal.tricks) >= game.hand_size - 3 and len(deal.legal()) > 1:
                for seat in sorted({deal.to_act, deal.chooser}):
                    yield match, perspective(match, seat)


def close_calls(view):
    """The view with each bid of its side's that the last tricks could make or fail."""
    taken = side_tricks(view.ruleset, view.taken, view.seat)
    if view.ruleset.bidding.auction and view.declarer not in view.ruleset.side_of(view.seat):
        return [view] * (taken < view.ruleset.scoring.defenders_need)
    bids = range(max(taken - 2, 0) if view.ruleset.scoring.over_limit else taken + 1, taken + 4)
    return [
        view._replace(
            calls=tuple(
                Call(seat, bid if seat == view.seat else view.taken[seat] + 1)
                for seat, _ in view.calls
            ),
            contract=view.contract and bid,
        )
        for bid in bids
    ]


@cache
def endings(game):
    """Each with its brute force, and the cards with which its side surely loses no points."""
    found = []
    for match, turn in turns(game):
        views = close_calls(turn)
        if views and len((shared := BruteForce(turn, MOST_LAYOUTS)).layouts) < MOST_LAYOUTS:
            for view in views:
                brute = copy(shared)
                brute.view = view
                found.append((match, brute, saving(brute)))
    return found


def decisive(game):
    return [each for each in endings(game) if 0 < len(each[2]) < len(each[1].view.legal)]


def result_of(view, taken):
    ruleset = view.ruleset
    bids = binding_bids(ruleset, view.calls, view.declarer, view.contract)
    scores = tuple(
        score(ruleset, bid, side_tricks(ruleset, taken, seat), view.contract)
        for seat, bid in enumerate(bids)
    )
    return DealResult(view.declarer, view.contract, view.trump, bids, taken, scores)


def saving(brute):
    view = brute.view
    return brute.cards_reaching(cache(lambda taken: result_of(view, taken).scores[view.seat] >= 0))


def hopeful(match, brute, view):
    """The cards after which the engine may not name another side the winner."""
    deal = replace(match.deal, ruleset=view.ruleset)
    earlier = result_of(view, view.taken)._replace(scores=view.totals)

    def still_in_it(taken):
        result = result_of(view, taken)
        ended = Match(view.length, replace(deal, result=result), (earlier, result))
        return ended.winner is None or view.seat in ended.winners

    return brute.cards_reaching(cache(still_in_it), helped=True)


def assert_ranked_first(view, cards):
    assert set(expert.ranking(view, Random(0), budget=0)[: len(cards)]) == cards


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_every_card_that_is_sure_to_save_its_side_is_ranked_first(game):
    assert len(decisive(game)) >= 10
    for _, brute, sure in decisive(game):
        assert_ranked_first(brute.view, sure)


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_it_is_free_where_no_card_is_sure_or_all_are(game):
    for _, brute, sure in endings(game):
        assert bool(binding_cards(brute.view)) == (0 < len(sure) < len(brute.view.legal))


def test_those_endings_include_a_limit_a_bid_of_0_a_defender_and_an_open_hand():
    koz_maca, ihaleli, esli = (
        [b.view for _, b, _ in decisive(g)] for g in (KOZMACA, IHALELI, ESLI)
    )
    assert any(0 < dict(view.calls)[view.seat] <= view.taken[view.seat] for view in koz_maca)
    assert any(dict(view.calls)[view.seat] == 0 for view in koz_maca)
    assert any(view.seat != view.declarer for view in ihaleli)
    assert any(view.seat != view.to_act for view in esli)


@pytest.mark.parametrize("ending", ["deals", "target"])
def test_it_leaves_a_sure_card_only_if_the_match_can_only_be_won_otherwise(ending):
    rng, left, kept_while_behind = Random(0), 0, 0

    def in_the_last_deal(view):
        totals = tuple(rng.randrange(120) for _ in view.totals)
        length = 2 if ending == "deals" else max(totals) + 1
        ruleset = ending_by(view.ruleset, ending)
        return view._replace(ruleset=ruleset, totals=totals, deal_number=2, length=length)

    for match, brute, sure in decisive(KOZMACA) + decisive(IHALELI):
        # A match that only a gamble can win is rare, so standings are sifted for one.
        views = [in_the_last_deal(brute.view) for _ in range(12)]
        gambles = (view for view in views if not sure.issuperset(binding_cards(view)))
        view = next(gambles, views[0])
        alive = hopeful(match, brute, view)
        if alive and not alive & sure:
            assert_ranked_first(view, alive)
            assert_ranked_first(view._replace(length=1001), sure)
            left += 1
        else:
            assert_ranked_first(view, alive & sure or sure)
            kept_while_behind += view.totals[view.seat] < max(view.totals)
    assert left >= 2
    assert kept_while_behind >= 20
