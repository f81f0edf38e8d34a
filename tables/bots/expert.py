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
# The first glance counts as this many worlds, at ten points a trick.
GLANCE_WORLDS, POINTS_A_TRICK = 50, 15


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
    effort = BID_EFFORT if view.phase is Phase.BID else 1
    worth = appraise(view, moves, effort * budget, np.random.default_rng(rng.getrandbits(64))).worth
    glance = GLANCE_WORLDS * POINTS_A_TRICK * np.array(list(gaps.values()))
    return moves[int((worth.sum(axis=1) - glance).argmax())]
