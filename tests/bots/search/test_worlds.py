"""The search's arrays against the rules engine."""

from random import Random

import numpy as np
import pytest

from tables.bots import estimate, steady
from tables.bots.count import count_of
from tables.bots.fitted import FITTED
from tables.bots.holdings import holdings_of
from tables.bots.learned import player
from tables.bots.search import estimates
from tables.bots.search.choices import open_choices
from tables.bots.search.network import players_of
from tables.bots.search.packing import LANE_BITS, card_of, pack_cards, turned
from tables.bots.search.patterns import kinds_of
from tables.bots.search.worlds import Worlds, bids_of
from tables.rules.cards import DECK, SUITS
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, KOZMACA, RULESETS
from tables.rules.shuffle import deal_hands
from tests.bots.search.deals import (
    at_first_lead,
    dealt,
    packed_hands,
    usual_and_house_rules,
    view_of,
)


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_random_play_is_legal_and_counted_as_the_engine_has_it(game):
    for ruleset in usual_and_house_rules(game):
        follow_the_engine(ruleset, Random(1))


def follow_the_engine(ruleset, rng):
    matches = [at_first_lead(dealt(ruleset, "worlds", number), rng) for number in range(20)]
    deals = [match.deal for match in matches]
    trumps = np.array([SUITS.index(deal.trump) for deal in deals])
    hands = np.array([packed_hands(match) for match in matches])
    worlds = Worlds.dealt(
        ruleset.duties.must_beat,
        hands,
        np.array([deal.to_act for deal in deals]),
        np.array([deal.contract or 0 for deal in deals]),
        trumps,
        ruleset,
        np.array([bids_of(view_of(match)) for match in matches]),
        np.array([pack_cards(deal.kitty) for deal in deals]),
    )
    while not worlds.finished:
        legal = turned(worlds.legal(worlds.hands.take(worlds.places(worlds.to_act))), -trumps)
        assert legal.tolist() == [pack_cards(match.deal.legal()) for match in matches]
        lowest, rows, choices = open_choices(worlds)
        assert (turned(lowest, -trumps) & legal).all()
        if choices:
            row, pick = np.nonzero(choices.options.reshape(len(rows), -1))
            assert (turned(choices.cards(row, pick), -trumps[rows[row]]) & legal[rows[row]]).all()
        for row in rng.sample(range(len(matches)), 3):
            view = view_of(matches[row])
            counted = Worlds.seen(view, [count_of(view)], hands[row : row + 1])
            assert not ((counted.possible ^ worlds.possible[row]) & counted.unplayed).any()
            for name in ("hands", "contract", "taken", "to_act", "unplayed", "beating"):
                assert (getattr(counted, name)[0] == getattr(worlds, name)[row]).all(), name
        assert not (worlds.hands & ~worlds.possible)[:, : ruleset.seats].any()
        cards = [rng.choice(match.deal.legal()) for match in matches]
        worlds.play(turned(np.array([pack_cards([card]) for card in cards]), trumps))
        matches = [match.apply(card) for match, card in zip(matches, cards, strict=True)]
    assert worlds.taken[:, : ruleset.seats].tolist() == [
        list(match.deal.taken) for match in matches
    ]


@pytest.mark.parametrize("ruleset", usual_and_house_rules(KOZMACA))
def test_where_tricks_can_hurt_each_card_is_expected_as_steady_weighs_it(ruleset):
    rng, spades, weighed = Random(0), SUITS.index("S"), 0
    for number in range(8):
        match = at_first_lead(dealt(ruleset, "expected", number), rng)
        hands = np.array([packed_hands(match)])
        played = Worlds.seen(view_of(match), [count_of(view_of(match))], hands)
        while not played.finished:
            view = view_of(match)
            for worlds in (played, Worlds.seen(view, [count_of(view)], hands)):
                rows, options, log_odds = players_of(ruleset).expected(worlds)
                assert len(rows) == (len(view.legal) > 1)
                if len(rows):
                    places = np.flatnonzero(options)
                    cards = turned(options[0, places] << places // 3 * LANE_BITS, -spades).tolist()
                    found = dict(zip(map(card_of, cards), log_odds[0, places], strict=True))
                    assert found == pytest.approx(player.card_worths(view), abs=0.01)
                    weighed += len(found) > 1
            card = rng.choice(view.legal)
            played.play(turned(np.array([pack_cards([card])]), spades))
            match = match.apply(card)
    assert weighed > 300


def test_where_tricks_can_hurt_a_play_out_ends_as_a_table_of_steadys_does():
    for number in range(10):
        match = at_first_lead(dealt(KOZMACA, "played out", number), Random(number))
        view = view_of(match)
        worlds = Worlds.seen(view, [count_of(view)], np.array([packed_hands(match)]))
        while match.deal.to_act is not None:
            match = match.apply(steady.choose(view_of(match), Random(0)))
        assert players_of(KOZMACA).play_out(worlds, 0).tolist() == [list(match.deal.taken)]


@pytest.mark.parametrize("ruleset", [ESLI, GOMMELI, IHALELI.with_rules(break_trump=False)])
def test_the_estimates_are_those_of_steadys_network(ruleset):
    hands = [dealt(ruleset, "estimates", number).deal.hands[0] for number in range(30)]
    found = estimates.declaring(ruleset, np.array([pack_cards(hand) for hand in hands]))
    expected = [steady.expected_tricks(ruleset, hand) for hand in hands]
    assert found.max(axis=0) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI])
def test_the_estimates_are_those_of_steadys_table(ruleset):
    hands = [hand for number in range(25) for hand in deal_hands("estimates", "", number)]
    packed, table = np.array([pack_cards(hand) for hand in hands]), FITTED[ruleset.key].tricks
    best = [estimate.best_trump(table, holdings_of(hand))[1] for hand in hands]
    defence = [estimate.tricks_defending(table, holdings_of(hand)) for hand in hands]
    assert estimates.declaring(ruleset, packed).max(axis=0) == pytest.approx(best, abs=1e-4)
    assert estimates.defending(ruleset, packed) == pytest.approx(defence, abs=1e-4)


def test_cards_and_patterns_are_packed_as_described():
    assert [card_of(pack_cards([card])) for card in DECK] == list(DECK)

    def kind(*ranks):
        return kinds_of(*(np.array([pack_cards(f"S{rank}" for rank in each)]) for each in ranks))

    assert kind("KQ", "A7") == kind("98", "J2") != kind("AQ", "K7")
