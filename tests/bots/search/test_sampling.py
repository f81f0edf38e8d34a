from collections import Counter
from itertools import combinations, islice
from random import Random

import numpy as np
import pytest

from tables.bots import easy, steady
from tables.bots.count import count_of
from tables.bots.search import estimates, habits
from tables.bots.search.dealing import deal_within
from tables.bots.search.packing import lanes, pack, pack_cards
from tables.bots.search.sampling import distinct, recombine, sample_hands, spread
from tables.perspective import perspective
from tables.rules.cards import DECK
from tables.rules.ruleset import GOMMELI, IHALELI, KOZMACA, RULESETS, Phase
from tests.bots.positions import bidding, playing
from tests.bots.search.deals import dealt, packed_hands, usual_and_house_rules, view_of
from tests.rules.positions import play_out

HAND = "K72.A94.Q83.J652"


def sampled(view, size=400):
    return sample_hands(view, view.seat, size, np.random.default_rng(0))


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_every_guess_deals_the_unseen_cards_as_the_play_allows(game):
    for seed, ruleset in enumerate(usual_and_house_rules(game)):
        for match in islice(play_out(ruleset, 1, seed), 0, 60, 2):
            for seat in {match.deal.to_act, match.deal.chooser} - {None}:
                check_guesses(perspective(match, seat), np.array(packed_hands(match)))


def check_guesses(view, real):
    hands, seats = sampled(view, 10), view.ruleset.seats
    seen = [view.seat, *([] if view.open_seat is None else [view.open_seat])]
    seen += [-1] if view.kitty and view.seat == view.declarer else []
    assert (hands[:, seen] == real[seen]).all()
    assert (np.bitwise_or.reduce(hands, axis=1) == sum(real)).all()
    assert (np.bitwise_count(hands) == np.bitwise_count(real)).all()
    if view.phase is Phase.PLAY:
        possible = count_of(view).possible
        ruled_out = [~pack(possible[4 * seat : 4 * seat + 4]) for seat in range(seats)]
        assert not (hands[:, :seats] & ruled_out).any()
    if view.kitty:
        holders = [view.declarer] + [-1] * (not view.ruleset.blind_bury)
        assert not (np.delete(hands, holders, axis=1) & pack_cards(view.kitty)).any()


def test_a_defender_expects_low_plain_cards_to_be_buried():
    match = dealt(GOMMELI, "buried", 0)
    while not match.deal.trick.cards:
        match = match.apply(steady.choose(view_of(match), Random(0)))
    buried = sampled(view_of(match))[:, -1]
    unlikely = pack_cards(card for card in DECK if card[0] == match.deal.trump or card[1] == "A")
    assert np.bitwise_count(buried & unlikely).mean() < 0.1
    assert len(set(buried.tolist())) > 30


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


def test_a_holding_that_was_not_replayed_takes_the_weight_of_its_equals_or_else_the_mean():
    weights = spread(np.array([1.0, 3.0, 8.0]), np.array([5, 5, 2, 2, 5, 7]))
    assert weights.tolist() == [2, 2, 8, 8, 2, 4]


def test_repeated_deals_are_kept_once_in_their_order():
    deals = np.array([[0, 9, 2, 3], [0, 1, 2, 3], [0, 9, 2, 3], [0, 1, 3, 2]])
    kept, which = distinct(deals)
    assert (kept.tolist(), which.tolist()) == (deals[[0, 1, 3]].tolist(), [0, 1, 0, 2])


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize(("bot", "most"), [(steady, 0.9), (easy, 1)], ids=["steady", "easy"])
def test_reading_the_cards_played_places_the_rest_better(ruleset, bot, most, monkeypatch):
    rng, bits, positions = Random(0), 1 << np.arange(61), []
    for number in range(40):
        match = dealt(ruleset, "habits", number)
        while len(match.deal.tricks) < 7:
            match = match.apply(bot.choose(perspective(match, match.deal.to_act), rng))
        real = np.array(packed_hands(match))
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
    # A beginner who shuns tricks is read no better than by chance, but hardly worse.
    assert reading < (1.05 if (bot, ruleset) == (easy, KOZMACA) else most) * error()


def test_a_seat_that_lost_with_a_high_card_is_seldom_given_a_lower_one():
    hands = sampled(playing(IHALELI, "K72.A94.Q83.Q652", "CA CT"))
    lower = hands[:, 1] & pack_cards(["C9", "C8", "C7", "C4", "C3"]) != 0
    assert 0 < lower.mean() < 0.15
