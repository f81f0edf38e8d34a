from random import Random

import numpy as np
import pytest

from tables.bots import easy, steady
from tables.bots.holdings import PLAY_OF
from tables.bots.search import habits
from tables.rules.ruleset import RULESETS, Phase
from tests.bots.search.deals import dealt, packed_hands, view_of

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def played_by(bot, ruleset, number):
    """The view before the last card, the hands at the first lead, and each turn's legal cards."""
    match, rng, legal, hands = dealt(ruleset, "habits", number), Random(0), [], []
    while match.deal.to_act is not None:
        view = view_of(match)
        if view.phase is Phase.PLAY:
            legal.append(view.legal)
            hands.append(packed_hands(match))
        match = match.apply(bot.choose(view, rng))
    return view, np.array(hands[:1]), legal


def test_the_chances_of_a_suits_legal_cards_sum_to_one(ruleset):
    view, hands, legal = played_by(easy, ruleset, 0)
    for play, cards in zip(habits.plays_of(view), legal, strict=False):
        bits = [bit for suit, bit in map(PLAY_OF.get, cards) if suit == play.suit]
        chances = habits.explain(view, [play._replace(bit=bit) for bit in bits], hands)
        assert chances.card.sum(axis=(1, 2)) == pytest.approx([1, 1], abs=1e-4)


def test_a_beginners_cards_show_that_it_is_not_orderly(ruleset):
    def thought_orderly(bot):
        found = []
        for number in range(8):
            view, hands, _ = played_by(bot, ruleset, number)
            plays = habits.plays_of(view)
            manners = habits.manners(plays, habits.explain(view, plays, hands))
            found += manners[0, : ruleset.seats].tolist()
        return np.mean(found)

    assert thought_orderly(steady) > 0.8
    assert thought_orderly(easy) < (0.3 if steady.has_tables(ruleset) else 0.4)
