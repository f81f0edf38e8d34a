"""The browser's bot makes steady's very moves, so it is exactly as strong."""

import pytest

from tables.bots import steady
from tables.perspective import perspective
from tables.rules.ruleset import RULESETS
from tests.engine.asking import any_move, ask, seeded_match


def steadys_move(match, rng=None):
    return steady.choose(perspective(match, match.deal.to_act), rng)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("player", [steadys_move, any_move])
@pytest.mark.parametrize("matches", [15, pytest.param(200, marks=pytest.mark.slow)])
def test_it_chooses_steadys_move_in_every_position(ruleset, player, matches):
    records, courses = zip(*(seeded_match(ruleset, n, player) for n in range(matches)), strict=True)
    for number, found in enumerate(ask("steady", records)):
        expected = [steadys_move(match) for match in courses[number] if not match.deal.result]
        assert found == expected, f"match {number}"
