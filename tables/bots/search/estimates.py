"""The fitted trick table of `bots.estimate`, for many hands at once."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tables.bots.estimate import HONOURS_FROM
from tables.bots.fitted import FITTED
from tables.bots.holdings import SIZE
from tables.bots.search.packing import Array, lanes
from tables.rules.ruleset import Ruleset

_SIZE = np.array(SIZE)


class _ByHolding(NamedTuple):
    trump: Array
    side: Array
    defence: Array
    # By the four suits' lengths in base 14, and then the trump.
    ruffs: Array


@cache
def _tables(game: str) -> _ByHolding:
    table, honours = FITTED[game].tricks, np.arange(len(SIZE)) >> HONOURS_FROM
    trump, side, defence = (
        np.array(each, np.float32)[_SIZE, honours]
        for each in (table.trump, table.side, table.defence)
    )
    lengths = np.indices((14,) * 4).reshape(4, -1).T
    by_pair = np.array(table.ruffs, np.float32)[lengths[:, :, None], lengths[:, None, :]]
    return _ByHolding(trump, side, defence, by_pair.sum(axis=2) - by_pair.diagonal(0, 1, 2))


def declaring(ruleset: Ruleset, hands: Array) -> Array:
    """The tricks to expect with each suit as trump, along a new first axis."""
    table = _tables(ruleset.key)
    suits = np.ascontiguousarray(np.moveaxis(lanes(hands), -1, 0), np.intp)
    side, (a, b, c, d) = table.side.take(suits), _SIZE.take(suits)
    ruffs = np.moveaxis(table.ruffs.take(((a * 14 + b) * 14 + c) * 14 + d, axis=0), -1, 0)
    tricks = table.trump.take(suits) + side.sum(axis=0) - side + ruffs
    return np.where(suits, tricks.clip(0, 13), -1)


def defending(ruleset: Ruleset, hands: Array) -> Array:
    return np.asarray(_tables(ruleset.key).defence.take(lanes(hands)).sum(axis=-1))
