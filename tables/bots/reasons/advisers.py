"""A whole hint: expert's, for a worker process, or steady's, which needs no search."""

from collections.abc import Callable
from random import Random

from tables.bots import expert, steady
from tables.bots.reasons import Advice, advice_for
from tables.perspective import Perspective
from tables.rules.notation import Move
from tables.rules.ruleset import Phase

# In positions for each legal card, to find whether it is sure of the bid.
EXPERT_BUDGET, STEADY_BUDGET = 300, 10


def expert_advice(view: Perspective, seed: str) -> Advice:
    return _advice(view, lambda turn: expert.ranking(turn, Random(seed)), EXPERT_BUDGET)


def steady_advice(view: Perspective) -> Advice:
    return _advice(view, lambda turn: [steady.choose(turn, Random(0))], STEADY_BUDGET)


def _advice(view: Perspective, rank: Callable[[Perspective], list[Move]], budget: int) -> Advice:
    move, *others = rank(turn := view)
    moves = [move]
    while view.phase is Phase.BURY and (count := turn.buried_count + 1) < view.ruleset.kitty_size:
        kept = tuple([card for card in turn.hand if card != move])
        turn = turn._replace(hand=kept, legal=kept, buried=(*turn.buried, move), buried_count=count)
        move, *others = rank(turn)
        moves.append(move)
    return advice_for(view, tuple(moves), others, budget)
