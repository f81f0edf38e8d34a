"""What a deal's result is worth: its points, and its effect on the chance of winning the match."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

import numpy as np

from tables.bots.search.packing import Array
from tables.perspective import Perspective
from tables.rules.cards import SEATS
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import score

# Winning the match is worth this many points. Points count too, because places below first do.
# A long match is won by steady gains, and wild bids late in one cost more than they bring.
WIN = {"target": 1000, "deals": 80}
DRIFT_FILE = "drift.json"
# The last row of `_points`, which is for no bid.
_DEFENDING = -1


def scores(ruleset: Ruleset, declarer: Array, contract: Array, bids: Array, taken: Array) -> Array:
    """`scoring.score`, with a row for each world and a column for each seat."""
    if ruleset.bidding.auction:
        bids = np.where(declarer[:, None] == np.arange(SEATS), contract[:, None], _DEFENDING)
    return np.asarray(_points(ruleset)[bids, taken, contract[:, None]])


@lru_cache
def _points(ruleset: Ruleset) -> Array:
    """By bid, tricks taken and contract."""
    counts = range(ruleset.hand_size + 1)
    points = [score(ruleset, *each) for each in product([*counts, None], counts, counts)]
    return np.reshape(points, (-1, len(counts), len(counts)))


def worth(view: Perspective, seat: int, points: Array) -> Array:
    ruleset, totals = view.ruleset, points + view.totals
    winning = chances(ruleset, view.length, totals, view.deal_number, _drifts()[ruleset.key])
    return np.asarray(points[:, seat] + WIN[ruleset.length_option] * winning[:, seat])


def chances(
    ruleset: Ruleset, length: int, totals: Array, played: Array | int, drift: tuple[float, float]
) -> Array:
    """Each seat's chance of winning, for each row of `totals`, once so many deals are `played`.

    `drift` is how far totals move apart in the last deal, and over a match of the usual length.
    """
    best = totals.max(axis=1, keepdims=True)
    to_go = length - (best if ruleset.length_option == "target" else np.asarray(played))
    last, whole = drift
    scale = np.sqrt(last**2 + whole**2 * np.maximum(to_go - 1, 0) / ruleset.default_length)
    odds = np.exp((totals - best) / np.where(to_go > 0, scale, 0.1))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@cache
def _drifts() -> dict[str, tuple[float, float]]:
    return dict(json.loads(files(__package__).joinpath(DRIFT_FILE).read_text(encoding="utf-8")))
