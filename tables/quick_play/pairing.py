"""Where the server seats a party, and so who is whose partner."""

from collections.abc import Collection, Sequence
from itertools import combinations, permutations
from random import Random

from tables.rules.ruleset import Ruleset

# Sides whose summed ratings differ by no more than this are even enough: 57% for the stronger.
EVEN_WITHIN = 50


def draw_seats(
    ruleset: Ruleset, ratings: Sequence[int], rng: Random, apart: Collection[frozenset[int]] = ()
) -> tuple[int, ...]:
    """For each seat, an index into `ratings`. The pairs in `apart` are not partners if avoidable.

    The lot falls among the more even half of the seatings at least. Always taking the most even
    would let two friends work out their ratings so as to be partners.
    """
    orders = list(permutations(range(ruleset.seats)))
    if ruleset.seats_per_side == 1:
        return rng.choice(orders)

    def sides(order: tuple[int, ...]) -> list[list[int]]:
        return [[order[seat] for seat in side] for side in ruleset.sides]

    def allowed(order: tuple[int, ...]) -> bool:
        pairs = (frozenset(pair) for side in sides(order) for pair in combinations(side, 2))
        return not any(pair in apart for pair in pairs)

    def gap(order: tuple[int, ...]) -> int:
        sums = [sum(ratings[each] for each in side) for side in sides(order)]
        return max(sums) - min(sums)

    orders = sorted(list(filter(allowed, orders)) or orders, key=gap)
    widest = max(gap(orders[len(orders) // 2]), EVEN_WITHIN)
    return rng.choice([order for order in orders if gap(order) <= widest])
