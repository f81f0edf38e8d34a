"""From a table to a bot's move, by the path that the site takes."""

import time
from itertools import islice
from random import Random

import pytest

from tables.bots import expert
from tables.rules.ruleset import RULESETS
from tables.runtime import experts
from tables.runtime.thinking import Effort
from tables.state import Occupant
from tables.steps import deadlines
from tables.steps.pace import Moment
from tests.bots.workers import AMPLE, new_worker
from tests.runtime.test_thinking import run
from tests.steps.states import dealt, every_version
from tests.steps.test_perspective import with_hidden_cards_swapped


def turns(level):
    """Into the second deal of each game."""
    for ruleset in RULESETS.values():
        first = dealt(ruleset, seats=(Occupant(bot=level),) * ruleset.seats)
        for table in islice(every_version(first), 70):
            if table.to_act is not None and len(table.match.deal.legal()) > 1:
                yield table


def with_other_secrets(table, rng):
    match = with_hidden_cards_swapped(table.match, table.to_act, rng)
    return table._replace(match=match, seed=rng.randbytes(32).hex())


async def move_made(table):
    table, searched = table._replace(deadline=time.time() + AMPLE), None
    if thinking := experts.think_ahead(table):
        _, searched, effort = await thinking
        assert effort is Effort.FULL
    after = deadlines.meet_deadline(table, Moment(table.deadline), searched=searched)
    assert searched in (None, after.match.deal.moves[-1])
    return after.match.deal.moves[-1]


def moves_made(tables):
    with new_worker():
        return [run(move_made, table) for table in tables]


@pytest.mark.parametrize("level", ["easy", "steady", "expert"])
def test_neither_hidden_cards_nor_earlier_turns_change_a_move(monkeypatch, level):
    # With so few guesses, the least change in them shows in the moves.
    monkeypatch.setattr(expert, "BUDGET", 0)
    rng, real = Random(0), list(turns(level))
    swapped = [with_other_secrets(table, rng) for table in real]
    assert sum(a.match != b.match for a, b in zip(real, swapped, strict=True)) > 60
    # Backwards and in another worker, so that whatever a bot remembered would differ.
    assert moves_made(swapped[::-1])[::-1] == moves_made(real)
