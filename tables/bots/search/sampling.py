"""Guessing the hidden hands: only as the play allows, and oftener as the bidding suggests."""

from functools import reduce
from itertools import combinations
from math import factorial
from operator import or_

import numpy as np

from tables.bots.count import count_of
from tables.bots.search import auction, estimates
from tables.bots.search.habits import unlikely_cards
from tables.bots.search.packing import EVERY_CARD, Array, pack, pack_cards
from tables.perspective import Perspective
from tables.rules.cards import HAND_SIZE, SEATS, SUITS, seat_after

# So many guesses are weighed for each one that is kept, within this limit.
SURPLUS, MOST_GUESSES = 10, 3000
# The share of guesses in which everyone has played as people usually do.
HABITUAL = 0.88
# In tricks: how much worse than their best a trump may be that someone still names.
TRUMP_DOUBT = 0.25

_FACTORIAL = np.array([float(factorial(count)) for count in range(HAND_SIZE + 1)])
_BITS = 1 << np.arange(63)


def sample_hands(view: Perspective, seat: int, size: int, rng: np.random.Generator) -> Array:
    """The cards still held: a row for each world and a column for each seat."""
    others = [seat_after(seat, steps) for steps in range(1, SEATS)]
    played, possible = [0] * SEATS, [EVERY_CARD] * SEATS
    if view.trump:
        count = count_of(view)
        possible = [pack(count.possible[4 * each : 4 * each + 4]) for each in range(SEATS)]
        for trick in (*view.tricks, view.trick):
            for each, card in trick.plays():
                played[each] |= pack_cards([card])
    mine = pack_cards(view.hand)
    unseen = EVERY_CARD - mine - sum(played)
    allowed = [possible[each] & unseen for each in others]
    sizes = [HAND_SIZE - played[each].bit_count() for each in others]
    wanted = max(size, min(SURPLUS * size, MOST_GUESSES)) if view.calls else size
    unlikely = unlikely_cards(view)
    usual = [possible[each] & unseen & ~unlikely[each] for each in others]
    habitual = round(HABITUAL * wanted) if usual != allowed and _fits(usual, sizes) else 0
    parts = [(usual, habitual), (allowed, wanted - habitual)]
    guesses = np.concatenate([deal_within(cards, sizes, n, rng) for cards, n in parts if n])
    weights = np.ones(len(guesses))
    for column, other in enumerate(others):
        tricks = estimates.declaring(view.ruleset, guesses[:, column] | played[other])
        best = tricks.max(axis=0)
        weights *= auction.evidence(view, other)[np.rint(best / auction.STEP).astype(int)]
        if view.trump and other == view.declarer:
            weights *= np.exp((tricks[SUITS.index(view.trump)] - best) / TRUMP_DOUBT) + 1e-3
    # Evenly spaced draws repeat fewer guesses than independent ones would.
    marks = (np.arange(size) + rng.random()) / size * weights.sum()
    kept = np.minimum(np.searchsorted(weights.cumsum(), marks), len(guesses) - 1)
    hands = np.full((size, SEATS), mine)
    hands[:, others] = guesses[kept]
    return hands


def _fits(allowed: list[int], sizes: list[int]) -> bool:
    """Hall's condition: any group of hands has enough cards open to it."""
    groups = (group for size in (1, 2, 3) for group in combinations(range(3), size))
    return all(
        reduce(or_, [allowed[hand] for hand in group]).bit_count() >= sum(sizes[h] for h in group)
        for group in groups
    )


def deal_within(
    allowed: list[int], sizes: list[int], deals: int, rng: np.random.Generator
) -> Array:
    """Three hands of these sizes, each of its `allowed` cards. Every such deal is as likely."""
    a, b, c = allowed
    # Pool n is open to hands n and n + 1 alone.
    pools = [a & b & ~c, b & c & ~a, c & a & ~b]
    sure = [a & ~b & ~c, b & ~c & ~a, c & ~a & ~b]
    pool_sizes = np.array([pool.bit_count() for pool in pools])[:, None]
    room = (np.array(sizes) - [cards.bit_count() for cards in sure])[:, None]

    # Each way to split the pools, by how many cards of pool n go to hand n.
    first = np.indices(pool_sizes.ravel() + 1).reshape(3, -1)
    free = room - first - np.roll(pool_sizes - first, 1, axis=0)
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
