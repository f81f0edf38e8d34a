"""The rule for one hand's sweep, in positions that are too large for brute force."""

import pytest

from tables.certainty.claims import _rival_has_a_winner, may_claim
from tables.certainty.knowledge import BIT, knowledge_of
from tables.certainty.search import distinct_cards, shape_of, tricks_left
from tables.certainty.sweep import sweeping_card, sweeps
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, IHALELI
from tests.certainty.endings import GAMES, positions
from tests.rules.positions import after

OPENINGS = {CLASSIC: "13 1 1 1 S", IHALELI: "13 S"}


def wins_all(known, seat, card, seen):
    """By search alone. None if the card cannot be played."""
    if (known := known.after(card)) is None:
        return None
    if not known.on_table and (known.to_act != seat or not known.sizes[seat]):
        return known.to_act == seat
    if (key := known if known.on_table else shape_of(known)) not in seen:
        cards = sorted(distinct_cards(known), key=known.takes_the_lead, reverse=True)
        answers = (wins_all(known, seat, each, seen) for each in cards)
        seen[key] = True in answers if known.to_act == seat else False not in answers
    return seen[key]


@pytest.mark.parametrize("ruleset", GAMES, ids=lambda ruleset: ruleset.key)
@pytest.mark.parametrize(
    ("tricks", "deals"), [(3, 100), pytest.param(5, 60, marks=pytest.mark.slow)]
)
def test_it_agrees_with_a_search_for_every_card(ruleset, tricks, deals):
    found = 0
    for match in (match for seed in range(deals) for match in positions(ruleset, seed)):
        view = perspective(match, match.deal.to_act)
        if 1 < tricks_left(view) <= tricks:
            known, seen, cards = knowledge_of(view), {}, [BIT[card] for card in view.legal]
            sure = [card for card in cards if wins_all(known, view.seat, card, seen)]
            assert [card for card in cards if sweeps(known, card)] == sure, view
            assert sweeping_card(known) in (sure or [0]), view
            found += bool(sure)
    assert found > 10


@pytest.mark.parametrize(
    ("ruleset", "hand", "sure"),
    [
        (CLASSIC, "AKQJT98.AK.AK.AK", True),
        # One seat could hold all seven other trumps.
        (CLASSIC, "AKQJT9.AKQ.AK.AK", False),
        # Six rounds draw the other six, so the two wins too.
        (CLASSIC, "AKQJT92.AK.AK.AK", True),
        (CLASSIC, "AKQJT32.AK.AK.AK", False),
        (CLASSIC, "AKQJT98.AQ.AK.AK", False),
        # Trump may not be led yet, so an ace could be trumped.
        (IHALELI, "AKQJT98.AK.AK.AK", False),
        (IHALELI, "AKQJT98765432...", True),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_a_whole_hand_is_claimed_at_the_first_lead_only_if_nothing_stops_it(ruleset, hand, sure):
    match = Match(1, after(ruleset, OPENINGS[ruleset], hand))
    assert may_claim(perspective(match, 0)) is sure


@pytest.mark.parametrize("ruleset", GAMES, ids=lambda ruleset: ruleset.key)
def test_the_quick_test_of_a_claim_never_rules_out_a_sweep(ruleset):
    matches = (match for seed in range(100) for match in positions(ruleset, seed))
    views = [perspective(match, match.deal.to_act) for match in matches]
    ruled_out = [view for view in views if tricks_left(view) > 1 and _rival_has_a_winner(view)]
    assert not [view for view in ruled_out if sweeping_card(knowledge_of(view))]
    assert bool(ruled_out) == (ruleset.seats_per_side == 1 and ruleset.seats == 4)
