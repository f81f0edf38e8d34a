"""The search's arrays against the rules engine."""

from random import Random

import numpy as np
import pytest

from tables.bots import estimate
from tables.bots.count import count_of
from tables.bots.fitted import FITTED
from tables.bots.holdings import holdings_of
from tables.bots.search import estimates
from tables.bots.search.choices import open_choices
from tables.bots.search.packing import card_of, pack_cards, turned
from tables.bots.search.patterns import kinds_of
from tables.bots.search.worlds import Worlds
from tables.perspective import perspective
from tables.rules.cards import DECK, SUITS
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS
from tables.rules.shuffle import deal_hands

both_games = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def packed_hands(match):
    return [pack_cards(hand) for hand in match.deal.hands]


def declared(ruleset, number, rng):
    match = Match.start(ruleset, 8, number % 4, deal_hands("worlds", "", number))
    while match.deal.trump is None:
        match = match.apply(rng.choice(match.deal.legal()[:4]))
    return match


@both_games
def test_random_play_is_legal_and_counted_as_the_engine_has_it(ruleset):
    rng = Random(1)
    matches = [declared(ruleset, number, rng) for number in range(40)]
    trumps = np.array([SUITS.index(match.deal.trump) for match in matches])
    declarers = np.array([match.deal.declarer for match in matches])
    hands = np.array([packed_hands(match) for match in matches])
    contracts = np.array([match.deal.contract for match in matches])
    worlds = Worlds.dealt(ruleset.duties.strict, hands, declarers, contracts, trumps)
    while not worlds.finished:
        legal = turned(worlds.legal(worlds.hands.take(worlds.places(worlds.to_act))), -trumps)
        assert legal.tolist() == [pack_cards(match.deal.legal()) for match in matches]
        lowest, rows, choices = open_choices(worlds)
        assert (turned(lowest, -trumps) & legal).all()
        if choices:
            row, pick = np.nonzero(choices.options.reshape(len(rows), -1))
            assert (turned(choices.cards(row, pick), -trumps[rows[row]]) & legal[rows[row]]).all()
        for row in rng.sample(range(len(matches)), 3):
            count = count_of(perspective(matches[row], None))
            counted = Worlds.counted([count], contracts[row], hands[row : row + 1])
            assert not ((counted.possible ^ worlds.possible[row]) & counted.unplayed).any()
            for name in ("hands", "contract", "taken", "to_act", "unplayed", "beating"):
                assert (getattr(counted, name)[0] == getattr(worlds, name)[row]).all(), name
        cards = [rng.choice(match.deal.legal()) for match in matches]
        worlds.play(turned(np.array([pack_cards([card]) for card in cards]), trumps))
        matches = [match.apply(card) for match, card in zip(matches, cards, strict=True)]
    assert worlds.taken.tolist() == [list(match.deal.taken) for match in matches]


@both_games
def test_the_estimates_are_steadys(ruleset):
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
