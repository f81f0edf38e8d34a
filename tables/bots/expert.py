"""The expert bot: it guesses the hidden hands, and plays each sensible move out in every guess."""

from random import Random

from tables.bots.search.appraisal import appraise, plausible_moves, worlds_within  # isort: skip

import numpy as np

from tables.perspective import Perspective
from tables.rules.notation import Move
from tables.rules.ruleset import Phase

# Simulated cards for a defender's card. A bidder and a declarer risk more, and get a multiple.
BUDGET = 10_000
EFFORT, CONTRACT_EFFORT = 3, 9
# The chance that a declarer who searches takes a trick more than the play-outs do.
EDGE = 0.25
# The score jumps, which makes it noisy. So tricks count a little too, as does the first glance.
TRICKS, GLANCE = 0.15, 0.3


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
        contract_at_stake = view.ruleset.bidding.auction and view.phase is Phase.PLAY
        budget = round(budget * (CONTRACT_EFFORT if contract_at_stake else EFFORT))
    size, generator = worlds_within(view, moves, budget), np.random.default_rng(rng.getrandbits(64))
    if view.phase is Phase.BID:
        return moves[int(appraise(view, moves, size, generator, EDGE).worth.mean(axis=1).argmax())]
    found = appraise(view, moves, size, generator)
    worth_of_a_trick = (found.worth.std() + 1) / (found.tricks.std() + 0.5)
    tricks = TRICKS * found.tricks.mean(axis=1) - GLANCE * np.array(list(gaps.values()))
    return moves[int((found.worth.mean(axis=1) + worth_of_a_trick * tricks).argmax())]
