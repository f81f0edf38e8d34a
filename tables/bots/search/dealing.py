"""Dealing the unseen cards, only as the play allows."""

from math import factorial

import numpy as np

from tables.bots.search.packing import Array
from tables.rules.cards import DECK

_FACTORIAL = np.array([float(factorial(count)) for count in range(len(DECK))])
_BITS = 1 << np.arange(63)


def deal_within(
    allowed: list[int], sizes: list[int], deals: int, rng: np.random.Generator
) -> Array:
    """Three hands of these sizes, each of its `allowed` cards. Every such deal is as likely."""
    a, b, c = allowed
    # Pool n is open to hands n and n + 1 alone.
    pools = [a & b & ~c, b & c & ~a, c & a & ~b]
    sure = [a & ~b & ~c, b & ~c & ~a, c & ~a & ~b]
    pool_sizes = np.array([pool.bit_count() for pool in pools])[:, None]
    vacant = (np.array(sizes) - [cards.bit_count() for cards in sure])[:, None]

    # Each way to split the pools, by how many cards of pool n go to hand n.
    first = np.indices(pool_sizes.ravel() + 1).reshape(3, -1)
    free = vacant - first - np.roll(pool_sizes - first, 1, axis=0)
    fits = (free >= 0).all(axis=0)
    first, free = first[:, fits], free[:, fits]
    ways = 1 / _FACTORIAL[np.concatenate([first, pool_sizes - first, free])].prod(axis=0)
    split = rng.choice(len(ways), deals, p=ways / ways.sum())

    hands = np.tile(sure, (deals, 1))
    for hand, pool in enumerate(pools):
        (share,) = _cut(pool, [first[hand, split]], rng)
        hands[:, hand] |= share
        hands[:, (hand + 1) % 3] |= pool ^ share
    one, two = _cut(a & b & c, [free[0, split], free[0, split] + free[1, split]], rng)
    return np.asarray(hands | np.stack([one, one ^ two, two ^ a & b & c], axis=1))


def _cut(cards: int, depths: list[Array], rng: np.random.Generator) -> list[Array]:
    """Shuffle the cards for each deal, and return those above each depth."""
    bits, deals = _BITS[_BITS & cards != 0], len(depths[0])
    above = np.zeros((deals, len(bits) + 1), np.int64)
    above[:, 1:] = rng.permuted(np.tile(bits, (deals, 1)), axis=1).cumsum(axis=1)
    return [above[np.arange(deals), depth] for depth in depths]
