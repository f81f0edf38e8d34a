from functools import cache
from random import Random

import pytest

from tables.certainty.outcomes import cards_allowing, cards_ensuring
from tables.perspective import perspective
from tests.certainty.brute_force import BruteForce
from tests.certainty.endings import GAMES, endings


def any_goal(seed):
    """Unlike a number of tricks, it has no order that a shortcut could lean on."""
    share = Random(seed).choice([0.2, 0.8])
    return cache(lambda taken: Random(f"{seed}:{taken}").random() < share)


@pytest.mark.parametrize("ruleset", GAMES, ids=lambda game: game.key)
def test_each_card_ensures_and_allows_what_every_layout_and_line_say(ruleset):
    tried = 0
    for number, match in enumerate([*endings(ruleset, 2, 3), *endings(ruleset, 3, 3)]):
        view, wanted = perspective(match, match.deal.chooser), any_goal(number)
        if len((brute := BruteForce(view, enough=31)).layouts) < 31:
            assert set(cards_ensuring(view, wanted)) == brute.cards_reaching(wanted)
            assert set(cards_allowing(view, wanted)) == brute.cards_reaching(wanted, helped=True)
            tried += 1
    assert tried >= 5
