"""What a hint calls certain, against every layout and every line of play."""

from collections import Counter
from itertools import permutations, product

import pytest

from tables.bots.reasons import Fact, Versus, Why, advice_for
from tables.perspective import perspective
from tables.rules.ruleset import RULESETS
from tables.rules.scoring import side_tricks
from tests.certainty.brute_force import BruteForce
from tests.certainty.endings import positions as hoarding
from tests.hints.positions import positions

pytestmark = pytest.mark.slow

DEALS, MOST_LAYOUTS = 30, 100
SURE = {Why.SURE_OF_BID, Why.SURE_TO_ESCAPE, Why.SURE_TO_DEFEAT, Fact.BID_IS_SAFE}


def tricks_needed(view):
    ruleset, own = view.ruleset, side_tricks(view.ruleset, view.taken, view.seat)
    left = ruleset.hand_size - len(view.tricks)
    if not ruleset.bidding.auction:
        return dict(view.calls)[view.seat] - own
    if view.declarer in ruleset.side_of(view.seat):
        return view.contract - own
    if 0 < ruleset.scoring.defenders_need - own <= left:
        return ruleset.scoring.defenders_need - own
    return side_tricks(ruleset, view.taken, view.declarer) + left - view.contract + 1


def endings():
    """Each legal card of the last tricks, against each other one."""
    views = [view for deal, view in positions(DEALS) if view.seat == deal.chooser]
    # A seat that has hoarded its high cards comes to the rarer endings.
    hoarded = (
        each
        for game, seed in product(RULESETS.values(), range(DEALS))
        for each in hoarding(game, seed)
    )
    views += [perspective(match, match.deal.chooser) for match in hoarded]
    for view in views:
        if view.ruleset.hand_size - len(view.tricks) in (2, 3):
            yield from ((view, *pair) for pair in permutations(view.legal, 2))


def test_a_sure_card_is_sure_in_every_layout_and_an_unsure_one_fails_in_some():
    checked = Counter()
    for view, card, other in endings():
        advice = advice_for(view, (card,), [other], budget=1000)
        kinds = {said.why for said in (advice.reason, *advice.facts)} & SURE
        versus = advice.other and advice.other.versus.why
        kinds |= {versus} & {Versus.NOT_SURE, Versus.ALSO_SURE}
        if kinds and len((truth := BruteForce(view, MOST_LAYOUTS)).layouts) < MOST_LAYOUTS:
            tricks, need = truth.most_tricks_by_card(), tricks_needed(view)
            assert tricks[card] >= need > 0
            if versus in kinds:
                assert (tricks[advice.other.move] >= need) == (versus is Versus.ALSO_SURE)
            checked.update(kinds)
    assert set(checked) == {*SURE, Versus.NOT_SURE, Versus.ALSO_SURE}
