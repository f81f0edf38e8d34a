"""A suit as its holder sees it: the unplayed cards from the top down, each mine or not.

A pattern is those bits after a leading 1, so K Q against A 7 is 0b1_0110, as is 9 8 against J 2.
Patterns that the networks cannot tell apart are of one kind, which more than halves their tables.
"""

from functools import cache

import numpy as np

from tables.bots.search.packing import Array
from tables.rules.cards import HAND_SIZE


def kinds_of(mine: Array, out: Array) -> Array:
    ternary, kinds = _tables()
    return np.asarray(kinds.take(ternary.take(mine) + 2 * ternary.take(out)))


def kind_inputs() -> Array:
    """For each kind, what the networks are told about it."""
    return _kinds()[0]


@cache
def _tables() -> tuple[Array, Array]:
    """A mask read in base 3, and the kind of each suit in base 3: 1 is mine and 2 is out."""
    ternary, patterns = np.zeros(1, np.int64), np.ones(1, np.int16)
    for _ in range(HAND_SIZE):
        ternary = np.stack([3 * ternary, 3 * ternary + 1], axis=1).ravel()
        patterns = np.stack([patterns, 2 * patterns + 1, 2 * patterns], axis=1).ravel()
    return ternary, _kinds()[1].take(patterns)


@cache
def _kinds() -> tuple[Array, Array]:
    """Each kind's inputs, and each pattern's kind."""
    inputs, kinds = np.unique(_pattern_inputs(), axis=0, return_inverse=True)
    return inputs, kinds.astype(np.int16)


def _pattern_inputs() -> Array:
    pattern = np.arange(2 << HAND_SIZE)[:, None]
    depth = np.log2(np.maximum(pattern, 1)).astype(int) - 1 - np.arange(HAND_SIZE)
    # A column for each unplayed card, from the top down.
    mine = (depth >= 0) & (pattern >> np.maximum(depth, 0) & 1 == 1)
    out = (depth >= 0) & ~mine
    held, against, higher = mine.sum(axis=1), out.sum(axis=1), out.cumsum(axis=1)
    # How many cards are out above each of my top four; -1 for one that I lack.
    above = [
        np.where(held > place, (higher * mine * (mine.cumsum(axis=1) == place + 1)).sum(axis=1), -1)
        for place in range(4)
    ]
    under_lowest = against - (higher * mine).max(axis=1)
    guarded = mine & (higher <= held[:, None] - mine.cumsum(axis=1))
    columns = [
        *(held > count for count in range(7)),
        *(against > count for count in range(10)),
        *(each >= count for each in above for count in (1, 2, 3, 5)),
        *(each == 0 for each in above),
        *((held > 0) & (under_lowest > count) for count in range(3)),
        (guarded * 0.6**higher).sum(axis=1) / 2,
        np.clip(against / 3 - held, 0, 3) / 2,
        np.clip(held - against / 3, 0, 4) / 2,
    ]
    return np.stack(columns, axis=1).astype(np.float32)
