"""The sets of cards that rules of thumb speak of, for the seat to act in many worlds at once."""

from functools import cached_property

import numpy as np

from tables.bots.search.packing import LANE_BITS, LANES, TOP, TRUMPS, Array, lanes
from tables.bots.search.worlds import Worlds, partner_of

_ABOVE_EVERY_RANK = np.int16(1 << 14)


class Turn:
    """Each set holds only legal cards, and none depends on a card that the seat cannot see."""

    def __init__(self, worlds: Worlds) -> None:
        self.worlds, self.places = worlds, worlds.places(worlds.to_act)
        self.hand = worlds.hands.take(self.places)
        self.legal, self.out = worlds.legal(self.hand), worlds.out(self.hand)
        self.trumps, self.plain = self.legal & TRUMPS, self.legal & ~TRUMPS
        self.winners = self.legal & worlds.beating
        self.leads, self.last = worlds.on_table == 0, worlds.on_table == worlds.ruleset.seats - 1
        self.declaring = worlds.on_side_of(worlds.declarer, worlds.to_act)
        self.trumps_are_out = self.out & TRUMPS != 0

    @cached_property
    def masters(self) -> Array:
        """The cards that no other of their suit can beat."""
        higher = -np.maximum(2 * TOP.take(lanes(self.out)), 1)
        return np.asarray(self.winners & higher.view(np.int64)[:, 0])

    @cached_property
    def small(self) -> Array:
        """The lowest plain card that is no master, or the nearest thing to one."""
        return lowest(first(self.plain & ~self.masters, self.plain, self.legal))

    def longest(self, cards: Array) -> Array:
        """Those of these cards that are in the hand's longest suit, of the suits among them."""
        return np.asarray(cards & LANES.take(self._lengths(cards, 0).argmax(axis=1)))

    def shortest(self, cards: Array) -> Array:
        return np.asarray(cards & LANES.take(self._lengths(cards, 99).argmin(axis=1)))

    def _lengths(self, cards: Array, otherwise: int) -> Array:
        return np.where(lanes(cards), np.bitwise_count(lanes(self.hand)), otherwise)

    def ruffed_by(self, seats: Array) -> Array:
        """The plain cards of suits that these seats are known to lack, if they may hold a trump."""
        theirs = self.worlds.possible.take(self.worlds.places(seats)) & self.out
        return np.asarray(self.plain * (theirs & TRUMPS != 0) & (lanes(theirs) == 0) @ LANES)

    @cached_property
    def ruffed(self) -> Array:
        """By any rival."""
        ruleset, seat = self.worlds.ruleset, self.worlds.to_act
        steps = [step for step in range(ruleset.seats) if step not in ruleset.side_of(0)]
        each = [self.ruffed_by((seat + step) % ruleset.seats) for step in steps]
        return np.asarray(np.bitwise_or.reduce(each))

    @property
    def needs_no_trick(self) -> Array:
        """Whether its partner is winning this one, or its bid is made and more could fail it."""
        worlds, ruleset = self.worlds, self.worlds.ruleset
        if worlds.bids is not None:
            bids = worlds.bids.take(self.places)
            made = worlds.taken.take(self.places) >= bids
            return np.asarray(made & ((bids == 0) | bool(ruleset.scoring.over_limit)))
        helped = ruleset.seats_per_side > 1 and not self.leads
        return np.asarray(helped & (worlds.best_seat == partner_of(worlds.to_act)))


def first(*sets: Array) -> Array:
    """In each world, the first of these that is not empty."""
    found = sets[-1]
    for cards in sets[-2::-1]:
        found = np.where(cards, cards, found)
    return found


def highest(cards: Array) -> Array:
    tops = TOP.take(lanes(cards))
    return np.asarray(tops.max(axis=1).astype(np.int64) << LANE_BITS * tops.argmax(axis=1))


def lowest(cards: Array) -> Array:
    feet = lanes(cards) & -lanes(cards)
    suit = np.where(feet, feet, _ABOVE_EVERY_RANK).argmin(axis=1)
    in_suit = cards & LANES.take(suit)
    return np.asarray(in_suit & -in_suit)
