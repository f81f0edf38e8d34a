from random import Random

import numpy as np
import pytest

from tables.bots import easy, steady
from tables.bots.holdings import PLAY_OF
from tables.bots.search import habits
from tables.bots.search.packing import pack_cards
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS
from tables.rules.shuffle import deal_hands

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def played_by(bot, ruleset, number):
    """The view before the last card, the hands as dealt, and the legal cards at each turn."""
    match, rng, legal = Match.start(ruleset, 8, 0, deal_hands("habits", "", number)), Random(0), []
    dealt = np.array([[pack_cards(hand) for hand in match.deal.hands]])
    while (seat := match.deal.to_act) is not None:
        view = perspective(match, seat)
        legal += [view.legal] if view.trump else []
        match = match.apply(bot.choose(view, rng))
    return view, dealt, legal


def test_the_chances_of_a_suits_legal_cards_sum_to_one(ruleset):
    view, dealt, legal = played_by(easy, ruleset, 0)
    for play, cards in zip(habits.plays_of(view), legal, strict=False):
        bits = [bit for suit, bit in map(PLAY_OF.get, cards) if suit == play.suit]
        chances = habits.explain(view, [play._replace(bit=bit) for bit in bits], dealt)
        assert chances.card.sum(axis=(1, 2)) == pytest.approx([1, 1], abs=1e-4)


def test_a_beginners_cards_show_that_it_is_not_orderly(ruleset):
    def thought_orderly(bot):
        found = []
        for number in range(8):
            view, dealt, _ = played_by(bot, ruleset, number)
            plays = habits.plays_of(view)
            found += habits.manners(plays, habits.explain(view, plays, dealt))[0].tolist()
        return np.mean(found)

    assert thought_orderly(steady) > 0.8 > 0.3 > thought_orderly(easy)
