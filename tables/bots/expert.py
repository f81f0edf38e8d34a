"""The expert bot: it guesses the hidden hands, and plays each sensible move out in every guess."""

from random import Random

from tables.bots.search.appraisal import appraise, plausible_moves  # isort: skip

import numpy as np

from tables.perspective import Perspective
from tables.rules.deal import Phase
from tables.rules.notation import Move

# Simulated cards for a card or a trump. A bid risks more, and gets a multiple of it.
BUDGET = 9_000
BID_EFFORT = 3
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
    generator = np.random.default_rng(rng.getrandbits(64))
    if view.phase is Phase.BID:
        found = appraise(view, moves, BID_EFFORT * budget, generator, EDGE)
    else:
        found = appraise(view, moves, budget, generator)
    worth_of_a_trick = (found.worth.std() + 1) / (found.tricks.std() + 0.5)
    glance = GLANCE_WORLDS * worth_of_a_trick * np.array(list(gaps.values()))
    return moves[int((found.worth.sum(axis=1) - glance).argmax())]
