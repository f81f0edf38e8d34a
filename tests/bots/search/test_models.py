"""The search's own scoring and auction, against the rules and `steady`."""

from random import Random

import numpy as np
import pytest

from tables.bots import steady
from tables.bots.search import auction, burying, calls, estimates, stakes
from tables.bots.search.packing import pack_cards
from tables.perspective import perspective
from tables.rules.cards import SUITS
from tables.rules.house_rules import ending_by
from tables.rules.match import Match
from tables.rules.notation import bid_of
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, KOZMACA, RULESETS, Phase
from tables.rules.shuffle import deal_hands
from tests.bots.search.deals import dealt, packed_hands, usual_and_house_rules, view_of
from tests.rules.positions import play_out


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_scores_are_the_engines(game):
    for seed, ruleset in enumerate(usual_and_house_rules(game, 5)):
        *_, match = play_out(ending_by(ruleset, "deals"), 4, seed)
        for result in match.results:
            bids = [bid or 0 for bid in result.bids]
            columns = (result.declarer or 0, result.contract or 0, bids, result.tricks)
            points = stakes.scores(ruleset, *(np.array([each]) for each in columns))
            assert tuple(points[0]) == result.scores


def test_only_a_contract_for_every_trick_that_is_made_wins_the_match_at_once():
    view = view_of(dealt(ESLI, "slam", 0))._replace(totals=(0, 200, 0, 200))
    declarer, contract = np.array([2, 2, 2, 1]), np.array([13, 12, 13, 13])
    taken = np.array([[6, 0, 7, 0], [6, 0, 7, 0], [6, 1, 6, 0], [6, 0, 7, 0]])
    points = stakes.scores(ESLI, declarer, contract, taken, taken)
    worth = stakes.worth(view, 0, points, stakes.slams(ESLI, declarer, contract, taken))
    assert (worth - points[:, 0] > 50).tolist() == [True, False, False, False]
    assert stakes.slams(ESLI.with_rules(slam_wins=False), declarer, contract, taken) is None


@pytest.mark.parametrize("game", [IHALELI, ESLI, KOZMACA, GOMMELI], ids=lambda game: game.key)
def test_the_deal_reaches_its_first_lead_as_steadys_networks_would_take_it(game):
    """From any point of the bidding, at any standing, under any house rules."""
    rng = Random(0)
    for number, ruleset in enumerate(usual_and_house_rules(game, 40)):
        if steady.has_tables(ruleset):
            continue
        match = dealt(ruleset, "calls", number)
        totals = tuple(rng.randrange(-20, 40) for _ in ruleset.sides) * ruleset.seats_per_side
        hands = np.array([packed_hands(match)])
        for _ in range(rng.randint(1, 4)):
            if match.deal.phase is Phase.BID:
                view = view_of(match)._replace(totals=totals)
                match = match.apply(call := rng.choice(view.legal[:3] * 4 + view.legal))
        while match.deal.phase is not Phase.PLAY:
            match = match.apply(steady.choose(view_of(match)._replace(totals=totals), rng))
        deal = match.deal
        if not ruleset.has_declarer:
            bids = calls.finish_bids(view, np.array([int(call)]), hands)
            assert bids[0].tolist() == [bid for _, bid in sorted(deal.calls)]
            continue
        declarer, contract, trumps = calls.finish_auction(view, view.seat, [bid_of(call)], hands)
        trump = trumps[0, declarer]
        assert (*declarer, *contract, SUITS[trump[0]]) == (deal.declarer, deal.contract, deal.trump)
        if ruleset.kitty_size:
            hands = burying.exchanged(ruleset, hands, declarer, trump, hands[:, -1], 0 * trump)
            assert hands[0].tolist() == packed_hands(match)


@pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI], ids=lambda game: game.key)
def test_the_auction_ends_as_steady_bots_would_end_it(ruleset):
    """From any point of the bidding, at any standing."""
    rng = Random(0)
    for number in range(400):
        match = Match.start(ruleset, 8, number % 4, hands := deal_hands("auction", "", number))
        totals = tuple(rng.randrange(-50, 90) for _ in hands)
        for _ in range(rng.randint(1, 5)):
            if match.deal.declarer is None:
                view = perspective(match, match.deal.to_act)._replace(totals=totals)
                match = match.apply(call := rng.choice(view.legal[:3] * 4 + view.legal))
        packed = np.array([[pack_cards(hand) for hand in hands]])
        hopes = (
            estimates.declaring(ruleset, packed).max(axis=0),
            estimates.defending(ruleset, packed),
        )
        declarer, contract, bids = auction.finish_auction(view, view.seat, bid_of(call), *hopes)
        while match.deal.declarer is None:
            view = perspective(match, match.deal.to_act)._replace(totals=totals)
            match = match.apply(steady.choose(view, rng))
        assert (declarer[0], contract[0]) == (match.deal.declarer, match.deal.contract)
        if not ruleset.bidding.auction:
            assert bids[0].tolist() == [bid for _, bid in sorted(match.deal.calls)]
