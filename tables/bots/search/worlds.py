"""The rules of play, for many deals that have all reached the same card."""

from dataclasses import dataclass, replace

import numpy as np

from tables.bots.count import Count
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
    to_act: Array
    unplayed: Array
    # The trick being played: the suit led, the seat winning it and the cards that would beat it.
    led: Array
    best_seat: Array
    beating: Array

    @classmethod
    def dealt(cls, strict: bool, hands: Array, declarer: Array, trump: Array) -> "Worlds":
        size = len(hands)
        return cls(
            strict,
            played=0,
            hands=turned(hands, trump[:, None]),
            possible=np.full((size, SEATS), EVERY_CARD),
            taken=np.zeros((size, SEATS), np.int64),
            declarer=declarer,
            to_act=declarer,
            unplayed=np.full(size, EVERY_CARD),
            led=np.zeros(size, np.int64),
            best_seat=declarer,
            beating=np.full(size, EVERY_CARD),
        )

    @classmethod
    def counted(cls, count: Count, hands: Array) -> "Worlds":
        """The position that `count` has reached, with each row of `hands` as the cards held."""

        def for_all(value: object) -> Array:
            return np.repeat(np.asarray([value]), len(hands), axis=0)

        def in_suit(suit: int, mask: int) -> Array:
            return turned(pack([mask * (each == suit) for each in range(4)]), count.trump)

        beating = np.asarray(EVERY_CARD)
        if count.on_table:
            beating = in_suit(count.best_suit, TRUMPS & -2 * count.best_bit)
            beating |= 0 if count.best_suit == count.trump else TRUMPS
        possible = [pack(count.possible[4 * seat : 4 * seat + 4]) for seat in range(SEATS)]
        return cls(
            count.strict,
            played=SEATS * sum(count.taken) + count.on_table,
            hands=turned(hands, count.trump),
            possible=for_all(turned(np.array(possible), count.trump)),
            taken=for_all(count.taken),
            declarer=for_all(count.declarer),
            to_act=for_all(count.to_act),
            unplayed=for_all(turned(pack(count.unplayed), count.trump)),
            led=for_all(in_suit(count.led, TRUMPS)),
            best_seat=for_all(count.best_seat),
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
