"""What a deal's result is worth: its points, and its effect on the chance of winning the match."""

import numpy as np

from tables.bots.search.packing import Array
from tables.perspective import Perspective
from tables.rules.cards import SEATS
from tables.rules.ruleset import Ruleset

# Winning the match is worth this many points. Points count too, because places below first do.
WIN = 120
# How far totals drift apart in a deal, as the scale of a logistic curve.
_DRIFT = {"target": 16.0, "deals": 24.0}
# What the leader gains in a typical deal, on the way to a target.
_PACE = 38


def scores(ruleset: Ruleset, declarer: Array, contract: Array, bids: Array, taken: Array) -> Array:
    """`scoring.score`, with a row for each world and a column for each seat."""
    per_bid, per_extra = ruleset.points_per_bid_trick, ruleset.points_per_extra_trick
    if ruleset.auction:
        bids = contract[:, None]
    held = np.where(taken < bids, -per_bid * bids, per_bid * bids + per_extra * (taken - bids))
    if not ruleset.auction:
        return held
    defending = np.where(taken, per_extra * taken, -per_bid * bids)
    return np.where(declarer[:, None] == np.arange(SEATS), held, defending)


def worth(view: Perspective, seat: int, points: Array) -> Array:
    totals, option = points + view.totals, view.ruleset.length_option
    best = totals.max(axis=1, keepdims=True)
    if option == "target":
        to_go = np.where(best >= view.length, 0, np.maximum((view.length - best) / _PACE, 0.6))
    else:
        to_go = np.asarray(max(view.length - view.deal_number, 0))
    odds = np.exp((totals - best) / (_DRIFT[option] * np.sqrt(to_go) + 0.1))
    return np.asarray(points[:, seat] + WIN * odds[:, seat] / odds.sum(axis=1))
