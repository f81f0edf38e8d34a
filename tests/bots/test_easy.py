from random import Random

import pytest

from tables.bots import easy
from tables.perspective import perspective
from tables.rules.cards import RANK
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tables.rules.shuffle import deal_hands
from tables.training.arena import play_board, standing
from tests.bots.positions import bidding, playing


def moves(view):
    return {easy.choose(view, Random(seed)) for seed in range(60)}


def test_it_bids_its_honours_and_its_long_suit():
    weak, strong = "9532.J84.762.T85", "AKQ952.A84.K6.85"
    assert moves(bidding(CLASSIC, weak)) == {"1"}
    assert moves(bidding(CLASSIC, strong)) == {"6", "7"}
    assert moves(bidding(IHALELI, weak)) == {"pass"}
    assert moves(bidding(IHALELI, strong)) == {"5"}
    assert moves(bidding(IHALELI, strong, "8")) == {"pass"}


def test_it_cashes_an_ace_ruffs_low_and_sometimes_wastes_a_small_card():
    assert moves(playing(CLASSIC, "9532.A84.762.T85")) == {"HA"}
    assert moves(playing(CLASSIC, "K953..Q7632.T852", "HA")) == {"S3"}
    assert moves(playing(CLASSIC, "953.K94.762.T852", "HA")) == {"H4", "H9"}


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_it_plays_legally_and_never_throws_an_honour_under_a_loss(ruleset):
    for seed in range(60):
        hands = deal_hands(str(seed), "", 1, ruleset.seats, ruleset.hand_size)
        match, rng = Match.start(ruleset, 1, seed % ruleset.seats, hands), Random(seed)
        while (seat := match.deal.to_act) is not None:
            view = perspective(match, seat)
            move = easy.choose(view, rng)
            match = match.apply(move)
            last = len(view.trick.cards) == ruleset.seats - 1
            if last and match.deal.tricks[-1].winner(view.trump) != seat:
                cheaper = [
                    card for card in view.legal if card[0] == move[0] and RANK[card] < RANK[move]
                ]
                assert move[1] not in "AKQ" or not cheaper


def test_it_lies_between_random_cards_and_steady():
    def points(bot):
        boards = [play_board("ihaleli", bot, "test", board) for board in range(8)]
        return standing(boards).points_a_deal.value

    assert points("random") + 2 < points("easy") < -2
