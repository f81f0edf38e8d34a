"""The browser's engine offers a claim exactly when Python's rule for one hand does."""

import pytest

from tables.certainty.knowledge import BIT, knowledge_of
from tables.certainty.sweep import sweeping_card, sweeps
from tables.perspective import perspective
from tables.rules.record import Record, RecordedDeal, write_record
from tests.certainty.endings import GAMES, positions
from tests.engine.asking import ask


@pytest.mark.parametrize("ruleset", GAMES, ids=lambda ruleset: ruleset.key)
@pytest.mark.parametrize("deals", [15, pytest.param(50, marks=pytest.mark.slow)])
def test_it_finds_a_sweeping_card_in_the_same_positions(ruleset, deals):
    courses, records = [list(positions(ruleset, seed)) for seed in range(deals)], []
    for first, *_, last in courses:
        deal = RecordedDeal(first.deal.dealer, first.deal.hands, last.deal.moves)
        records.append(write_record(Record(ruleset, first.length, (deal,))))
    offers = 0
    for course, cards in zip(courses, ask("sweeps", records, [ruleset]), strict=True):
        for match, card in zip(course, cards, strict=True):
            known = knowledge_of(perspective(match, match.deal.chooser))
            assert sweeps(known, BIT[card]) if card else not sweeping_card(known), match
            offers += bool(card) and known.sizes[known.to_act] > 1
    assert offers
