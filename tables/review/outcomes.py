"""What a move led to in its play-outs, in figures that a player knows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tables.bots.search.appraisal import Appraisal
from tables.bots.search.packing import Array
from tables.perspective import Perspective
from tables.rules.bidding import Call, binding_bids
from tables.rules.notation import Move, bid_of
from tables.rules.ruleset import Phase, Ruleset
from tables.rules.scoring import safe_tricks


class Outcome(NamedTuple):
    # The means for the player's side.
    points: float
    tricks: float
    # In percent: how often it lost points, how often it took too many tricks for its bid, and how
    # often the only other side lost points.
    down: int
    over: int
    rivals_down: int


def is_duel(ruleset: Ruleset) -> bool:
    """Between two sides, a point given away costs as much as a point lost, so both count."""
    return len(ruleset.sides) == 2


def bid_after(view: Perspective, move: Move) -> int | None:
    """What the viewer's side is held to. None for a defender, and while an auction runs."""
    seat = view.seat or 0
    calls = (*view.calls, Call(seat, bid_of(move))) if view.phase is Phase.BID else view.calls
    return binding_bids(view.ruleset, calls, view.declarer, view.contract)[seat]


def outcome_of(view: Perspective, move: Move, samples: Sequence[Appraisal]) -> Outcome:
    """In a duel, the samples' points are the lead over the other side."""
    row, duel, bid = samples[0].moves.index(move), is_duel(view.ruleset), bid_after(view, move)
    rivals = np.concatenate([each.rivals[row] for each in samples]) * duel
    points = np.concatenate([each.points[row] for each in samples]) + rivals
    # Without the part of a trick that a bold bidder is credited with.
    tricks = np.floor(np.concatenate([each.tricks[row] for each in samples]))
    too_many = np.inf if bid is None else safe_tricks(view.ruleset, bid).stop
    return Outcome(
        points=round(float(points.mean()), 1),
        tricks=round(float(tricks.mean()), 1),
        down=_percent(points < 0),
        over=_percent(tricks >= too_many),
        rivals_down=_percent(rivals < 0),
    )


def _percent(happened: Array) -> int:
    return round(100 * float(happened.mean()))
