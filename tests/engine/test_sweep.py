"""The browser's engine offers a claim exactly when Python's rule for one hand does."""

import pytest

from tables.certainty.claims import _may_want_fewer
from tables.certainty.knowledge import BIT, knowledge_of
from tables.certainty.sweep import sweeping_card, sweeps
from tables.perspective import perspective
from tables.rules.record import Record, RecordedDeal, write_record
from tables.rules.ruleset import KOZMACA
from tests.certainty.endings import GAMES, dealt, positions
from tests.engine.asking import ask, seeded_match


@pytest.mark.parametrize("ruleset", GAMES, ids=lambda ruleset: ruleset.key)
@pytest.mark.parametrize("deals", [15, pytest.param(50, marks=pytest.mark.slow)])
def test_it_finds_a_sweeping_card_in_the_same_positions(ruleset, deals):
    courses, records = [list(positions(ruleset, seed)) for seed in range(deals)], []
    for seed, (*_, last) in enumerate(courses):
        first, _ = dealt(ruleset, seed)
        deal = RecordedDeal(first.deal.dealer, first.deal.hands, last.deal.moves)
        records.append(write_record(Record(ruleset, first.length, (deal,))))
    offers = 0
    for course, cards in zip(courses, ask("sweeps", records, [ruleset]), strict=True):
        for match, card in zip(course, cards, strict=True):
            known = knowledge_of(perspective(match, match.deal.chooser))
            assert sweeps(known, BIT[card]) if card else not sweeping_card(known), match
            offers += bool(card) and known.sizes[known.to_act] > 1
    assert offers


@pytest.mark.parametrize("limit", [0, 2, 3])
def test_it_holds_a_claim_back_in_the_same_positions(limit):
    ruleset = KOZMACA.with_rules(over_limit=limit)
    records, courses = zip(*(seeded_match(ruleset, n, length=2) for n in range(6)), strict=True)
    for course, answers in zip(courses, ask("wantsFewer", records), strict=True):
        views = [
            perspective(each, each.deal.to_act) for each in course if each.deal.phase == "play"
        ]
        assert answers == [_may_want_fewer(view) for view in views]
