"""The expert bot: it guesses the hidden hands, and plays each sensible move out in every guess."""

from random import Random

from tables.bots.search.appraisal import appraise, plausible_moves, worlds_within  # isort: skip

import numpy as np

from tables.bots.steady import has_tables
from tables.perspective import Perspective
from tables.rules.notation import Move
from tables.rules.ruleset import Phase

# In simulated cards. A move gets a multiple of it, which grows with what is at risk.
BUDGET = 10_000
EFFORT, CONTRACT_EFFORT = 3, 9
# For a defender's card and for those two, where steady has no tables. Each guess costs more there.
LEARNED_EFFORTS = 1.4, 2.2, 3.6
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
    size = worlds_within(view, moves, round(budget * _effort(view)))
    bidding = view.phase is Phase.BID
    found = appraise(view, moves, size, np.random.default_rng(rng.getrandbits(64)), EDGE * bidding)
    worth_of_a_trick = (found.worth.std() + 1) / (found.tricks.std() + 0.5)
    tricks = 0 if bidding else TRICKS * found.tricks.mean(axis=1)
    tricks -= GLANCE * np.array(list(gaps.values()))
    return moves[int((found.worth.mean(axis=1) + worth_of_a_trick * tricks).argmax())]


def _effort(view: Perspective) -> float:
    ruleset = view.ruleset
    efforts = (1, EFFORT, CONTRACT_EFFORT) if has_tables(ruleset) else LEARNED_EFFORTS
    defending, usual, declaring = efforts
    if view.declarer is not None and view.seat not in ruleset.side_of(view.declarer):
        return defending
    contract_at_stake = ruleset.bidding.auction and view.phase is Phase.PLAY
    return declaring if contract_at_stake and view.seat == view.declarer else usual
