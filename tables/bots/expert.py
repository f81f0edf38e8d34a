"""The expert bot: it guesses the hidden hands, and plays each sensible move out in every guess."""

from random import Random

from tables.bots.search.appraisal import appraise, plausible_moves, worlds_within  # isort: skip

import numpy as np

from tables.perspective import Perspective
from tables.rules.deal import Phase
from tables.rules.notation import Move

# Simulated cards for a defender's card. A bidder and a declarer risk more, and get a multiple.
BUDGET = 7_000
EFFORT, CONTRACT_EFFORT = 2.5, 5
# A bidder who searches takes about this many more tricks than the play-outs do.
EDGE = 0.25
# How a move looks at a glance counts as this many worlds.
GLANCE_WORLDS = 40


def choose(view: Perspective, rng: Random, budget: int = BUDGET) -> Move:
    """A legal move, the same for the same view, seed and budget. Raises ValueError out of turn."""
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    if len(view.legal) == 1:
        return view.legal[0]
    gaps = plausible_moves(view)
    moves = list(gaps)
    if len(moves) == 1:
        return moves[0]
    if view.declarer in (None, view.seat):
        contract_at_stake = view.ruleset.auction and view.phase is Phase.PLAY
        budget = round(budget * (CONTRACT_EFFORT if contract_at_stake else EFFORT))
    edge = EDGE if view.phase is Phase.BID else 0
    size = worlds_within(view, moves, budget)
    found = appraise(view, moves, size, np.random.default_rng(rng.getrandbits(64)), edge)
    worth_of_a_trick = (found.worth.std() + 1) / (found.tricks.std() + 0.5)
    glance = GLANCE_WORLDS * worth_of_a_trick * np.array(list(gaps.values()))
    return moves[int((found.worth.sum(axis=1) - glance).argmax())]
