"""The expert bot: it guesses the hidden hands, and plays each sensible move out in every guess."""

from random import Random

from tables.bots.search.appraisal import appraise, plausible_moves, worlds_within  # isort: skip

import numpy as np

from tables.bots.endings import binding_cards
from tables.bots.steady import expected_tricks, has_tables
from tables.perspective import Perspective
from tables.rules.notation import Move
from tables.rules.ruleset import Phase
from tables.rules.scoring import has_upper_limits

# In simulated cards. A move gets a multiple of it, which grows with what is at risk.
BUDGET = 10_000
EFFORT, CONTRACT_EFFORT = 3, 7.5
# For a defender's card, for most moves, and for a declarer's card after an auction. Each guess
# costs more where steady has no tables.
TABLED_EFFORTS, LEARNED_EFFORTS = (1, EFFORT, CONTRACT_EFFORT), (1.4, 2.2, 3.6)
# Where tricks can hurt: for a bid in the last deal, and for a card by the tricks played.
LAST_BID_EFFORT, EFFORTS_BY_TRICK = 1.8, (1.8, 1.8, 1.8, 1.8, 1.8, 2, 2, 2, 1.8, 1, 0.5, 0.5, 0.5)
# In so many first tricks of such a game, a search does no better than steady. But steady has seldom
# played for a bid that is this far from its hand's worth.
OPENING, MISBID = 4, 1.25
# The chance that a declarer who searches takes a trick more than the play-outs do.
EDGE = 0.25
# The score jumps, which makes it noisy. So tricks count a little too, as does the first glance.
TRICKS, GLANCE = 0.15, 0.3
# In tricks: how much worse than the last of the glance's cards one looks that it left out.
OVERLOOKED = 0.1


def choose(view: Perspective, rng: Random, budget: int = BUDGET) -> Move:
    """A legal move, the same for the same view, seed and budget. Raises ValueError out of turn."""
    return ranking(view, rng, budget)[0]


def ranking(view: Perspective, rng: Random, budget: int = BUDGET) -> list[Move]:
    """The moves that it weighed, best first. Raises ValueError out of turn.

    The cards to which an ending binds it come before all others.
    """
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    if len(view.legal) == 1:
        return [view.legal[0]]
    gaps, binding = plausible_moves(view), binding_cards(view)
    overlooked = max(gaps.values()) + OVERLOOKED
    gaps |= {card: overlooked for card in binding if card not in gaps}
    return sorted(_by_worth(view, gaps, rng, budget), key=lambda move: move not in binding)


def _by_worth(view: Perspective, gaps: dict[Move, float], rng: Random, budget: int) -> list[Move]:
    moves = list(gaps)
    if len(moves) == 1 or not (effort := _effort(view)):
        return sorted(moves, key=gaps.__getitem__)
    size = worlds_within(view, moves, round(budget * effort))
    bidding = view.phase is Phase.BID
    found = appraise(view, moves, size, np.random.default_rng(rng.getrandbits(64)), EDGE * bidding)
    worth_of_a_trick = (found.worth.std() + 1) / (found.tricks.std() + 0.5)
    tricks = 0 if bidding else TRICKS * found.tricks.mean(axis=1)
    tricks -= GLANCE * np.array(list(gaps.values()))
    worths = found.worth.mean(axis=1) + worth_of_a_trick * tricks
    return [moves[at] for at in np.argsort(-worths, kind="stable")]


def _effort(view: Perspective) -> float:
    ruleset = view.ruleset
    if has_upper_limits(ruleset):
        if view.phase is Phase.BID:
            return LAST_BID_EFFORT * (view.deal_number >= view.length)
        played = len(view.tricks)
        return EFFORTS_BY_TRICK[played] * (played >= OPENING or _has_misbid(view))
    defending, usual, declaring = TABLED_EFFORTS if has_tables(ruleset) else LEARNED_EFFORTS
    if view.declarer is not None and view.seat not in ruleset.side_of(view.declarer):
        return defending
    contract_at_stake = ruleset.bidding.auction and view.phase is Phase.PLAY
    return declaring if contract_at_stake and view.seat == view.declarer else usual


def _has_misbid(view: Perspective) -> bool:
    played = [card for trick in view.tricks for seat, card in trick.plays() if seat == view.seat]
    bid = dict(view.calls)[view.seat or 0] or 0
    return abs(expected_tricks(view.ruleset, (*view.hand, *played)) - bid) > MISBID
