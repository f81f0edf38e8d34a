"""Digests of whole tables of bots: every move, deadline and score. It runs on any release.

`python tests/release/seeded_matches.py LEVEL MATCHES` prints them for the installed site.
"""

import hashlib
import sys
from random import Random

from tables.policy.pace import Moment

from tables.bots import expert
from tables.perspective import perspective
from tables.rules.ruleset import RULESETS
from tables.state import Kind, Occupant, TableState
from tables.steps import deadlines, dealing


def digest(game, level, matches):
    seen = [step for seed in range(matches) for step in _steps(RULESETS[game], level, seed)]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def _steps(ruleset, level, seed):
    table = TableState(1, "code", Kind.SOLO, ruleset, ruleset.default_length, False, f"{seed:064x}")
    table = dealing.deal_next(table._replace(seats=(Occupant(bot=level),) * 4), Moment(0))
    while table.deadline is not None:
        table = table._replace(version=table.version + 1)
        table = deadlines.meet_deadline(table, Moment(table.deadline), searched=_searched(table))
        match = table.match
        yield match.deal.moves[-1:], round(table.deadline or 0, 3), match.totals, match.winner


def _searched(table):
    if deadlines.expert_is_to_act(table):
        return expert.choose(perspective(table.match, table.to_act), Random(table.turn))
    return None


if __name__ == "__main__":
    for game in ("classic", "ihaleli"):
        print(game, digest(game, sys.argv[1], int(sys.argv[2])))
