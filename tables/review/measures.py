"""The measured figure that best shows why one move beats another."""

from enum import StrEnum, auto
from typing import NamedTuple

from tables.perspective import Perspective
from tables.review.judging import Mistake
from tables.review.outcomes import bid_after, is_duel
from tables.rules.notation import bid_of
from tables.rules.ruleset import Phase

# A smaller difference explains nothing: in percent, and in tricks.
TELLING_CHANCE, TELLING_TRICKS = 5, 0.15


class Measure(StrEnum):
    # Chances.
    MAKES_BID = auto()
    SAFER_BID = auto()
    TOO_MANY = auto()
    GOES_DOWN = auto()
    TOO_FEW = auto()
    SINKS_RIVALS = auto()
    # Means.
    PAYS_MORE = auto()
    BUYS_TRUMP = auto()
    TRICKS = auto()
    # Only the difference, which every stored review has.
    MORE_TRICKS = auto()
    MORE_POINTS = auto()
    MORE_LEAD = auto()


class Measured(NamedTuple):
    measure: Measure
    # For the move made, and for the better one. A difference is the second, and the first is 0.
    made: float
    better: float


def measured(view: Perspective, mistake: Mistake) -> Measured:
    """Its figures always favour the better move."""
    if mistake.outcomes:
        if found := _chance(view, mistake) or _mean(view, mistake):
            return found
    elif mistake.tricks_lost >= TELLING_TRICKS and view.phase is not Phase.BID:
        return Measured(Measure.MORE_TRICKS, 0, round(mistake.tricks_lost, 1))
    measure = Measure.MORE_LEAD if is_duel(view.ruleset) else Measure.MORE_POINTS
    return Measured(measure, 0, round(mistake.cost, 1))


def _chance(view: Perspective, mistake: Mistake) -> Measured | None:
    made, better = mistake.outcomes
    bidding, safer = view.phase is Phase.BID, made.down - better.down
    sinking = better.rivals_down - made.rivals_down
    if sinking >= TELLING_CHANCE and sinking > safer and bid_after(view, mistake.made) is None:
        return Measured(Measure.SINKS_RIVALS, made.rivals_down, better.rivals_down)
    if safer < TELLING_CHANCE:
        return None
    if made.over - better.over >= safer:
        return Measured(Measure.TOO_MANY, made.over, better.over)
    if bid_after(view, mistake.made) is None:
        return Measured(Measure.GOES_DOWN if bidding else Measure.TOO_FEW, made.down, better.down)
    measure = Measure.SAFER_BID if bidding else Measure.MAKES_BID
    return Measured(measure, 100 - made.down, 100 - better.down)


def _mean(view: Perspective, mistake: Mistake) -> Measured | None:
    made, better = mistake.outcomes
    more_tricks = better.tricks - made.tricks >= TELLING_TRICKS
    if view.phase is not Phase.BID:
        return Measured(Measure.TRICKS, made.tricks, better.tricks) if more_tricks else None
    if (bid_of(mistake.better) or 0) <= (bid_of(mistake.made) or 0):
        return None
    if more_tricks and view.ruleset.has_declarer:
        return Measured(Measure.BUYS_TRUMP, made.tricks, better.tricks)
    pays = better.points > made.points
    return Measured(Measure.PAYS_MORE, made.points, better.points) if pays else None
