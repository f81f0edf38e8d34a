"""Tables at which a claim can be made."""

from itertools import count

from tables.certainty.claims import may_claim
from tables.perspective import perspective
from tables.rules.ruleset import IHALELI
from tables.steps import claims
from tables.steps.pace import Moment
from tests.steps import states


def can_claim(table):
    return table.waits_for_person and may_claim(perspective(table.match, table.chooser))


def claimable(ruleset=IHALELI, first_seed=0):
    """In the first deal of a seed, each turn at which a person could claim."""
    for seed in count(first_seed):
        for table in states.every_version(states.dealt(ruleset, ruleset.seats, seed)):
            if table.to_act is None:
                break
            if can_claim(table):
                yield table


def claimed(table, version=None):
    player_id, version = table.chooser + 1, version or table.version
    moves = claims.verify(table, player_id, version)
    return states.stored(claims.claim(table, player_id, version, moves, Moment(table.opens_at)))
