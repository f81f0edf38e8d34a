"""The masks of `bots.holdings`, as arrays."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tables.bots import holdings

Array: TypeAlias = NDArray[Any]

SIZE = np.array(holdings.SIZE)
TOP = np.array(holdings.TOP)
# From 1 for a two to 13 for an ace: the rank of the highest card, or 0 with none.
HEIGHT = np.array([mask.bit_length() for mask in range(holdings.WHOLE_SUIT + 1)])
# By trump: the suits, with the trump first.
TRUMP_FIRST = np.array([[0, 1, 2, 3], [1, 0, 2, 3], [2, 0, 1, 3], [3, 0, 1, 2]])


def stacked(traits: Sequence[Array | float], width: int) -> Array:
    """A row for each trait. An entry is one trait, a row of them, or one value for every deal."""
    heights = [len(each) if getattr(each, "ndim", 0) == 2 else 1 for each in traits]  # type: ignore[arg-type]
    rows, at = np.empty((sum(heights), width)), 0
    for trait, height in zip(traits, heights, strict=True):
        rows[at : at + height] = trait
        at += height
    return rows
