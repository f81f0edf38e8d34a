"""The rules of play, for many deals that have all reached the same card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tables.bots.count import Count
from tables.bots.holdings import WHOLE_SUIT, above
from tables.bots.search.packing import EVERY_CARD, TRUMPS, Array, lane_of, pack, turned
from tables.rules.cards import DECK, SEATS


@dataclass(slots=True)
class Worlds:
    """Each array has a row for each world, and changes in place. The trump is the first suit."""

    strict: bool
    played: int
    # With a column for each seat. `possible` is what a seat's play has not ruled out.
    hands: Array
    possible: Array
    taken: Array
    declarer: Array
    contract: Array
    to_act: Array
    unplayed: Array
    # The trick being played: the suit led, the seat winning it and the cards that would beat it.
    led: Array
    best_seat: Array
    beating: Array

    @classmethod
    def dealt(
        cls, strict: bool, hands: Array, declarer: Array, contract: Array, trump: Array
    ) -> "Worlds":
        size = len(hands)
        return cls(
            strict,
            played=0,
            hands=turned(hands, trump[:, None]),
            possible=np.full((size, SEATS), EVERY_CARD),
            taken=np.zeros((size, SEATS), np.int64),
            declarer=declarer,
            contract=contract,
            to_act=declarer,
            unplayed=np.full(size, EVERY_CARD),
            led=np.zeros(size, np.int64),
            best_seat=declarer,
            beating=np.full(size, EVERY_CARD),
        )

    @classmethod
    def counted(cls, counts: Sequence[Count], contract: int, hands: Array) -> "Worlds":
        """Positions of one deal, each with every row of `hands`, less the cards played by then.

        They must have as many cards on the table. `played` is that of the first.
        """

        def for_all(values: Sequence[object]) -> Array:
            return np.repeat(np.asarray(values), len(hands), axis=0)

        first = counts[0]
        *possible, unplayed, led, beating = zip(*map(_masks, counts), strict=True)
        held = turned(hands, first.trump) & np.reshape(unplayed, (-1, 1, 1))
        return cls(
            first.strict,
            played=SEATS * sum(first.taken) + first.on_table,
            hands=held.reshape(-1, SEATS),
            possible=for_all(list(zip(*possible, strict=True))),
            taken=for_all([count.taken for count in counts]),
            declarer=for_all([count.declarer for count in counts]),
            contract=for_all([contract] * len(counts)),
            to_act=for_all([count.to_act for count in counts]),
            unplayed=for_all(unplayed),
            led=for_all(led),
            best_seat=for_all([count.best_seat for count in counts]),
            beating=for_all(beating),
        )

    def __len__(self) -> int:
        return len(self.to_act)

    @property
    def on_table(self) -> int:
        return self.played % SEATS

    @property
    def finished(self) -> bool:
        return self.played == len(DECK)

    def copies(self, rows: Array) -> "Worlds":
        fields = {name: getattr(self, name) for name in self.__slots__}
        arrays = {name: each[rows] for name, each in fields.items() if isinstance(each, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]

    def places(self, seats: Array) -> Array:
        """Where these seats are in the flattened arrays."""
        return np.arange(0, SEATS * len(self), SEATS) + seats

    def legal(self, hand: Array) -> Array:
        """`hand` is that of the seat to act."""
        if self.on_table == 0:
            if not self.strict:
                return hand
            plain = hand & ~TRUMPS
            return np.where(self._trumps_unbroken() & (plain != 0), plain, hand)
        bound = hand & self.led
        if not self.strict:
            return np.where(bound, bound, hand)
        bound = np.where(bound, bound, hand & TRUMPS)
        higher = bound & self.beating
        return np.where(higher, higher, np.where(bound, bound, hand))

    def play(self, card: Array) -> None:
        place, suit = self.places(self.to_act), lane_of(card)
        plain = suit != TRUMPS
        beating = suit & -2 * card | plain * TRUMPS
        if self.on_table == 0:
            ruled_out = (self.strict & ~plain & self._trumps_unbroken()) * ~TRUMPS
            self.led, self.best_seat, self.beating = suit, self.to_act, beating
        else:
            wins = card & self.beating != 0
            if self.strict:
                ruled_out = (suit != self.led) * (self.led | plain * TRUMPS)
                ruled_out |= ~wins * (self.beating & suit)
            else:
                ruled_out = (suit != self.led) * self.led
            self.best_seat = np.where(wins, self.to_act, self.best_seat)
            self.beating = np.where(wins, beating, self.beating)
        self.possible.reshape(-1)[place] &= ~ruled_out
        self.hands.reshape(-1)[place] ^= card
        self.unplayed = self.unplayed ^ card
        self.played += 1
        if self.on_table:
            self.to_act = self.to_act + 1 & 3
        else:
            self.taken.reshape(-1)[self.places(self.best_seat)] += 1
            self.to_act, self.beating = self.best_seat, np.full(len(self), EVERY_CARD)

    def _trumps_unbroken(self) -> Array:
        return np.asarray(self.unplayed & TRUMPS == TRUMPS)


def _masks(count: Count) -> tuple[int, ...]:
    """Each seat's `possible`, then `unplayed`, `led` and `beating`."""
    trump, led, beating = count.trump, [0] * 4, [0 if count.on_table else WHOLE_SUIT] * 4
    if count.on_table:
        led[count.led] = beating[trump] = WHOLE_SUIT
        beating[count.best_suit] = above(count.best_bit)
    possible = (count.possible[4 * seat : 4 * seat + 4] for seat in range(SEATS))
    by_suit = (*possible, count.unplayed, led, beating)
    return tuple(pack(masks[trump:] + masks[:trump]) for masks in by_suit)
