"""Whether one decision was a mistake.

A small sample picks a rival move. The best of several noisy figures is always flattered, so only a
second, fresh sample may call the decision a mistake.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tables.bots.search.appraisal import Appraisal, appraise, plausible_moves
from tables.bots.search.packing import Array
from tables.review.accuracy import shortfall
from tables.review.decisions import Decision
from tables.review.outcomes import Outcome, is_duel, outcome_of
from tables.rules.cards import DECK
from tables.rules.notation import Move, bid_of
from tables.rules.ruleset import Phase, Ruleset

SCREENING_WORLDS = 160
# Confirming draws this many separate samples, and cuts each into runs of neighbouring worlds.
# The runs of one sample share some of its luck, so there are few of them.
SAMPLES, SAMPLE_WORLDS, RUNS = 6, 200, 3
# In standard errors: how clear the loss of points must be, and the loss to the match.
CLEAR_IN_POINTS, CLEAR_FOR_MATCH = 3, 2
# In points. The play-outs are not perfect players, so a smaller loss proves nothing. A bid's
# verdict also rests on a guess at how the others would bid.
LEAST_COST = {Phase.BID: 6, Phase.TRUMP: 4, Phase.BURY: 4, Phase.PLAY: 3}
# Those are for a bid trick and an extra one that are worth this much together, or more.
USUAL_STAKES = 11
# Where a trick is a single point, losing this much of one counts as well.
LEAST_TRICKS = 0.5
# In tricks: a bold bidder may play this much better than the play-outs do.
BENEFIT_OF_DOUBT = 0.25


class Suspect(NamedTuple):
    decision: Decision
    rival: Move
    # A cautious guess at the points lost.
    cost: float


class Mistake(NamedTuple):
    deal: int
    number: int
    made: Move
    better: Move
    # The expected points lost in the deal, and half their 95% interval.
    cost: float
    margin: float
    tricks_lost: float
    # Of the move made, and of the better one. The first release stored none.
    outcomes: tuple[Outcome, ...] = ()


class Weighed(NamedTuple):
    """What the small sample says of a decision."""

    # How far it falls short of the best move: from 0 to 1, and in points.
    shortfall: float = 0
    points_lost: float = 0
    suspect: Suspect | None = None


def screen(decisions: Iterable[Decision]) -> list[Suspect]:
    return [each.suspect for each in weigh(decisions) if each.suspect]


def weigh(decisions: Iterable[Decision]) -> list[Weighed]:
    return list(map(_weigh, decisions))


def _weigh(decision: Decision) -> Weighed:
    rivals = [move for move in plausible_moves(decision.view) if move != decision.made]
    if not rivals:
        return Weighed()
    # A bid has many rivals, and costs no more to try for that.
    worlds = SCREENING_WORLDS * (2 if decision.view.phase is Phase.BID else 1)
    found = play_out(decision, rivals, worlds, sample=0)
    points, worth = found.points[1:] - found.points[0], found.worth[1:] - found.worth[0]
    promise = np.where(points.mean(axis=1) >= LEAST_TRICKS / 2, worth.mean(axis=1), 0)
    best = int(promise.argmax())
    cost, error = mean_and_error([points[best]])
    suspect = Suspect(decision, rivals[best], cost - error) if promise[best] > 0 else None
    return Weighed(*shortfall(decision.view.ruleset, found), suspect)


def confirm(suspect: Suspect) -> Mistake | None:
    decision, rival = suspect.decision, suspect.rival
    bolder = (bid_of(decision.made) or 0) > (bid_of(rival) or 0)
    samples = [
        play_out(decision, [rival], SAMPLE_WORLDS, sample, BENEFIT_OF_DOUBT * bolder)
        for sample in range(1, SAMPLES + 1)
    ]
    cost, error = mean_and_error([each.points[1] - each.points[0] for each in samples])
    harm, doubt = mean_and_error([each.worth[1] - each.worth[0] for each in samples])
    mistake, phase = compared(decision, samples), decision.view.phase
    matters = cost >= least_cost(decision.view.ruleset, phase) or (
        phase is Phase.PLAY and mistake.tricks_lost >= LEAST_TRICKS
    )
    if not matters or cost <= CLEAR_IN_POINTS * error or harm <= CLEAR_FOR_MATCH * doubt:
        return None
    hope, blur = mean_and_error([-np.diff(each.worth - each.points, axis=0)[0] for each in samples])
    if hope > CLEAR_IN_POINTS * blur:
        return None  # It costs points, but is the likelier way to win the match.
    return mistake


def compared(decision: Decision, samples: Sequence[Appraisal]) -> Mistake:
    """What the first move of `samples` loses to the second, whether or not that is enough."""
    view, (made, better) = decision.view, samples[0].moves
    cost, error = mean_and_error([each.points[1] - each.points[0] for each in samples])
    tricks, _ = mean_and_error([each.tricks[1] - each.tricks[0] for each in samples])
    cost, margin, tricks = (round(figure, 2) for figure in (cost, 2.1 * error, tricks))
    outcomes = tuple(outcome_of(view, move, samples) for move in (made, better))
    return Mistake(view.deal_number, decision.number, made, better, cost, margin, tricks, outcomes)


def least_cost(ruleset: Ruleset, phase: Phase) -> float:
    stakes = ruleset.scoring.points_per_bid_trick + ruleset.scoring.points_per_extra_trick
    return LEAST_COST[phase] * min(stakes / USUAL_STAKES, 1) * (2 if is_duel(ruleset) else 1)


def mean_and_error(samples: Sequence[Array]) -> tuple[float, float]:
    """Copies of a world lie side by side, so the error comes from the means of whole runs."""
    means = np.array([run.mean() for sample in samples for run in np.array_split(sample, RUNS)])
    return float(means.mean()), float(means.std(ddof=1) / len(means) ** 0.5)


def play_out(
    decision: Decision, rivals: Sequence[Move], worlds: int, sample: int, edge: float = 0
) -> Appraisal:
    """Row 0 is the move made. The seed holds nothing that the player could not see."""
    view, moves = decision.view, [decision.made, *rivals]
    seed = [sample, view.deal_number, decision.number, *map(DECK.index, view.hand)]
    found = appraise(view, moves, worlds, np.random.default_rng(seed), edge)
    if is_duel(view.ruleset):
        return found._replace(points=found.points - found.rivals, worth=found.worth - found.rivals)
    return found
