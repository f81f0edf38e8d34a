"""Why the better move was better: what the play-outs measured, and what the player could see."""

from typing import NamedTuple

from tables.perspective import Perspective
from tables.review.contrasts import Contrast, contrast
from tables.review.judging import Mistake
from tables.review.measures import Measure, Measured, measured

# In tricks. With a smaller difference, no fact about tricks can be the cause.
LEAST_DIFFERENCE = 0.05


class Reason(NamedTuple):
    contrast: Contrast | None
    measured: Measured


def reason_for(view: Perspective, mistake: Mistake) -> Reason:
    figures = measured(view, mistake)
    more_tricks = figures.measure is not Measure.TOO_MANY
    gain = mistake.tricks_lost if more_tricks else -mistake.tricks_lost
    if gain < LEAST_DIFFERENCE:
        return Reason(None, figures)
    return Reason(contrast(view, mistake.made, mistake.better, more_tricks), figures)
