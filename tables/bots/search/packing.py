"""A set of cards as one 64-bit number: a lane of 16 bits for each suit, the two lowest."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tables.bots import holdings
from tables.rules.cards import Card

Array: TypeAlias = NDArray[Any]

LANE_BITS = 16
LANES = np.array([holdings.WHOLE_SUIT << LANE_BITS * suit for suit in range(4)])
EVERY_CARD = int(LANES.sum())
# During play the lanes are turned so that the trump is the first.
TRUMPS = holdings.WHOLE_SUIT
TOP = np.array(holdings.TOP, np.int16)
TOP_OR_TWO = np.maximum(TOP, 1)


def pack(masks: Iterable[int]) -> int:
    return sum(mask << LANE_BITS * suit for suit, mask in enumerate(masks))


def pack_cards(cards: Iterable[Card]) -> int:
    return pack(holdings.holdings_of(cards))


def card_of(bit: int) -> Card:
    suit, rank = divmod(bit.bit_length() - 1, LANE_BITS)
    return holdings.CARD_OF[suit, 1 << rank]


def lanes(cards: Array) -> Array:
    """The same memory, with one more axis: the four suits."""
    return cards.view("<i2").reshape(*cards.shape, 4)


def by_suit(cards: Array) -> Array:
    """A row for each suit, as `bots.learned` takes them."""
    return np.ascontiguousarray(lanes(cards).T, np.intp)


def suit_of(card: Array) -> Array:
    return np.asarray(np.bitwise_count(card - 1) // LANE_BITS, np.intp)


def lane_of(card: Array) -> Array:
    return np.asarray(LANES.take(suit_of(card)))


def turned(cards: Array | int, first: Array | int) -> Array:
    """With suit `first` in the first lane. Turning by minus `first` undoes it."""
    unsigned = np.asarray(cards).astype(np.uint64)
    shift = (np.asarray(first) % 4 * LANE_BITS).astype(np.uint64)
    return np.asarray(unsigned >> shift | unsigned << (64 - shift) % 64).astype(np.int64)
