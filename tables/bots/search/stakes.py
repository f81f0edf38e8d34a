"""What a deal's result is worth: its points, and its effect on the chance of winning the match."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

import numpy as np

from tables.bots.search.packing import Array
from tables.bots.steady import has_tables
from tables.perspective import Perspective
from tables.rules.house_rules import usual
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import score

# Winning the match is worth this many points. Points count too, because places below first do.
# A long match is won by steady gains, and wild bids late in one cost more than they bring.
WIN = {"target": 1000, "deals": 80}
# Where steady has no tables, it is worth this many times the drift of a whole match.
WIN_IN_DRIFTS = 12
DRIFT_FILE = "drift.json"
# The last row of `_points`, which is for no bid.
_DEFENDING = -1


def scores(ruleset: Ruleset, declarer: Array, contract: Array, bids: Array, taken: Array) -> Array:
    """`scoring.score`, with a row for each world and a column for each seat."""
    if ruleset.bidding.auction:
        bids = np.where(declaring_seats(ruleset, declarer), contract[:, None], _DEFENDING)
    tricks = side_tricks(ruleset, taken)
    return np.asarray(_points(ruleset)[bids, tricks, contract[:, None]])


def side_tricks(ruleset: Ruleset, taken: Array) -> Array:
    """For each seat, with its partner's."""
    seats = range(ruleset.seats)
    return np.asarray(taken[:, [ruleset.side_of(seat) for seat in seats]].sum(axis=2))


def declaring_seats(ruleset: Ruleset, declarer: Array) -> Array:
    return np.asarray((declarer[:, None] - np.arange(ruleset.seats)) % len(ruleset.sides) == 0)


def slams(ruleset: Ruleset, declarer: Array, contract: Array, taken: Array) -> Array | None:
    """For each world and seat, whether it wins the match with this deal alone."""
    if not ruleset.slam_wins:
        return None
    every = (side_tricks(ruleset, taken) == ruleset.hand_size) & declaring_seats(ruleset, declarer)
    return np.asarray(every & (contract == ruleset.hand_size)[:, None])


@lru_cache
def _points(ruleset: Ruleset) -> Array:
    """By bid, tricks taken and contract."""
    counts = range(ruleset.hand_size + 1)
    points = [score(ruleset, *each) for each in product([*counts, None], counts, counts)]
    return np.reshape(points, (-1, len(counts), len(counts)))


def worth(view: Perspective, seat: int, points: Array, slam: Array | None = None) -> Array:
    """`slam` is from `slams`."""
    ruleset, sides = view.ruleset, len(view.ruleset.sides)
    last, whole = (_inflation(ruleset) * each for each in _drifts()[ruleset.key])
    totals = (points + view.totals)[:, :sides]
    winning = chances(ruleset, view.length, totals, view.deal_number, (last, whole))[
        :, seat % sides
    ]
    if slam is not None:
        winning = np.where(slam.any(axis=1), slam[:, seat], winning)
    win = WIN[ruleset.length_option] if has_tables(ruleset) else WIN_IN_DRIFTS * whole
    return np.asarray(points[:, seat] + win * winning)


def _inflation(ruleset: Ruleset) -> float:
    """How much bigger a house rule makes the scores."""
    return ruleset.scoring.points_per_bid_trick / usual(ruleset).scoring.points_per_bid_trick


def chances(
    ruleset: Ruleset, length: int, totals: Array, played: Array | int, drift: tuple[float, float]
) -> Array:
    """Each side's chance of winning, for each row of `totals`, once so many deals are `played`.

    `drift` is how far totals move apart in the last deal, and over a match of the usual length.
    """
    best = totals.max(axis=1, keepdims=True)
    to_go = length - (best if ruleset.length_option == "target" else np.asarray(played))
    usual_length = ruleset.default_length
    if ruleset.length_option == "target":
        usual_length = round(usual_length * _inflation(ruleset))
    last, whole = drift
    scale = np.sqrt(last**2 + whole**2 * np.maximum(to_go - 1, 0) / usual_length)
    odds = np.exp((totals - best) / np.where(to_go > 0, scale, 0.1))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@cache
def _drifts() -> dict[str, tuple[float, float]]:
    return dict(json.loads(files(__package__).joinpath(DRIFT_FILE).read_text(encoding="utf-8")))
