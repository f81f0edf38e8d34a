"""The search's own scoring and auction, against the rules and `steady`."""

from random import Random

import numpy as np
import pytest

from tables.bots import steady
from tables.bots.search import auction, estimates, stakes
from tables.bots.search.packing import pack_cards
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.notation import bid_of
from tables.rules.ruleset import RULESETS
from tables.rules.shuffle import deal_hands
from tests.rules.positions import play_out

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def test_scores_are_the_engines(ruleset):
    for seed in range(6):
        *_, match = play_out(ruleset, 4, seed)
        for result in match.results:
            bids = [bid or 0 for bid in result.bids]
            columns = (result.declarer, result.contract, bids, result.tricks)
            points = stakes.scores(ruleset, *(np.array([each]) for each in columns))
            assert tuple(points[0]) == result.scores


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
