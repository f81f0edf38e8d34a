from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from tables.bots import easy, steady
from tables.bots.count import count_of
from tables.bots.search import estimates, habits
from tables.bots.search.dealing import deal_within
from tables.bots.search.packing import lanes, pack, pack_cards
from tables.bots.search.sampling import distinct, recombine, sample_hands
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.ruleset import IHALELI, RULESETS
from tables.rules.shuffle import deal_hands
from tests.bots.positions import bidding, playing
from tests.rules.positions import play_out

HAND = "K72.A94.Q83.J652"


def sampled(view, size=400):
    return sample_hands(view, view.seat, size, np.random.default_rng(0))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_guess_deals_the_unseen_cards_as_the_play_allows(ruleset):
    matches = [match for match in play_out(ruleset, 1, 3) if match.deal.to_act is not None]
    for match in matches:
        view = perspective(match, match.deal.to_act)
        hands, real = sampled(view, 10), [pack_cards(hand) for hand in match.deal.hands]
        assert (hands[:, view.seat] == real[view.seat]).all()
        assert (np.bitwise_or.reduce(hands, axis=1) == sum(real)).all()
        assert (np.bitwise_count(hands) == [len(hand) for hand in match.deal.hands]).all()
        if view.trump:
            possible = count_of(view).possible
            assert not (hands & [~pack(possible[at : at + 4]) for at in (0, 4, 8, 12)]).any()


def test_every_deal_that_fits_is_equally_likely():
    allowed, cards = [0b0111111, 0b1110011, 0b1011110], [1 << at for at in range(7)]
    fitting = {
        (a, b, 127 - a - b)
        for a in map(sum, combinations(cards, 3))
        for b in map(sum, combinations(cards, 2))
        if not (a & b or a & ~allowed[0] or b & ~allowed[1] or 127 - a - b & ~allowed[2])
    }
    deals = deal_within(allowed, [3, 2, 2], 1000 * len(fitting), np.random.default_rng(0))
    counts = Counter(map(tuple, deals.tolist()))
    assert set(counts) == fitting
    assert 880 < min(counts.values()) <= max(counts.values()) < 1120


def test_a_high_bidder_is_given_better_hands_than_one_who_passed():
    hands = sampled(bidding(IHALELI, HAND, "7 pass"))
    bidder, passer = estimates.declaring(IHALELI, hands).max(axis=0).mean(axis=0)[:2]
    assert bidder > 6.5 > 5.5 > passer


def test_the_declarer_is_given_more_trumps_than_anyone():
    trumps = np.bitwise_count(lanes(sampled(playing(IHALELI, HAND, "CA")))[..., 0]).mean(axis=0)
    assert trumps[0] > 4.3 > 3.2 > max(trumps[2:])


def test_recombined_deals_come_as_often_as_the_product_of_their_suits_weights():
    rng, cards = np.random.default_rng(0), pack([0b111, 0b111, 0, 0])
    deals = np.pad(deal_within([cards] * 3, [2, 2, 2], 60_000, rng), [(0, 0), (1, 0)])

    def by_suit(deals):
        suits, ones = lanes(deals), np.ones(len(deals))
        return np.array([1 + 3 * (suits[:, 1, 0] & 1), 1 + suits[:, 2, 1] / 4, ones, ones])

    made, counts = np.unique(
        recombine(deals, by_suit(deals), 400_000, rng), axis=0, return_counts=True
    )
    assert made.tolist() == np.unique(deals, axis=0).tolist()
    weights = by_suit(made).prod(axis=0)
    assert counts / counts.sum() == pytest.approx(weights / weights.sum(), rel=0.12)


def test_repeated_deals_are_kept_once_in_their_order():
    deals = np.array([[0, 9, 2, 3], [0, 1, 2, 3], [0, 9, 2, 3], [0, 1, 3, 2]])
    kept, which = distinct(deals)
    assert (kept.tolist(), which.tolist()) == (deals[[0, 1, 3]].tolist(), [0, 1, 0, 2])


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize(("bot", "most"), [(steady, 0.9), (easy, 1)], ids=["steady", "easy"])
def test_reading_the_cards_played_places_the_rest_better(ruleset, bot, most, monkeypatch):
    rng, bits, positions = Random(0), 1 << np.arange(61), []
    for number in range(40):
        match = Match.start(ruleset, 8, 0, deal_hands("habits", "", number))
        while len(match.deal.tricks) < 7:
            match = match.apply(bot.choose(perspective(match, match.deal.to_act), rng))
        real = np.array([pack_cards(hand) for hand in match.deal.hands])
        positions.append((perspective(match, match.deal.to_act), real[:, None] & bits != 0))

    def error():
        guessed = ((sampled(view, 200)[..., None] & bits != 0, real) for view, real in positions)
        return sum(((held.mean(axis=0) - real) ** 2).sum() for held, real in guessed)

    reading = error()
    monkeypatch.setattr(
        habits,
        "explain",
        lambda _, plays, dealt: habits.Chances(*np.ones((2, 2, len(plays), len(dealt)))),
    )
    assert reading < most * error()


def test_a_seat_that_lost_with_a_high_card_is_seldom_given_a_lower_one():
    hands = sampled(playing(IHALELI, "K72.A94.Q83.Q652", "CA CT"))
    lower = hands[:, 1] & pack_cards(["C9", "C8", "C7", "C4", "C3"]) != 0
    assert 0 < lower.mean() < 0.15
