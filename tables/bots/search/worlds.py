"""The rules of play, for many deals that have all reached the same card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tables.bots.count import Count, count_of
from tables.bots.holdings import PLAY_OF, WHOLE_SUIT, above
from tables.bots.learned.sight import NONE
from tables.bots.search.packing import (
    EVERY_CARD,
    TRUMPS,
    Array,
    lane_of,
    pack,
    pack_cards,
    suit_of,
    turned,
)
from tables.perspective import Perspective
from tables.rules.cards import SEATS
from tables.rules.ruleset import IHALELI, Ruleset


@dataclass(slots=True)
class Worlds:
    """Each array has a row for each world, and changes in place. The trump is the first suit."""

    # Whether a seat must beat and must trump. No game asks one without the other.
    strict: bool
    played: int
    # With four columns, one for each seat. With three seats, the last of `hands` is the cards that
    # were buried. `possible` is what a seat may hold, for all that everyone has seen.
    hands: Array
    possible: Array
    taken: Array
    # In a game with no declarer, whoever led first.
    declarer: Array
    contract: Array
    to_act: Array
    unplayed: Array
    # The trick being played: the suit led, the seat winning it and the cards that would beat it.
    led: Array
    best_seat: Array
    beating: Array
    ruleset: Ruleset = IHALELI
    # By seat, for a game with no declarer: its bid, and the suit that it last led.
    bids: Array | None = None
    last_led: Array | None = None
    # By seat, how it plays in a play-out, as `network.Players` numbers the styles.
    styles: Array | None = None

    @classmethod
    def dealt(
        cls,
        strict: bool,
        hands: Array,
        declarer: Array,
        contract: Array,
        trump: Array,
        ruleset: Ruleset = IHALELI,
        bids: Array | None = None,
        kitty: Array | int = 0,
    ) -> "Worlds":
        size = len(hands)
        worlds = cls(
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
            ruleset=ruleset,
            bids=bids,
            last_led=None if bids is None else np.full((size, SEATS), NONE),
        )
        return worlds._with_cards_shown(turned(kitty, trump))

    @classmethod
    def counted(
        cls,
        counts: Sequence[Count],
        contract: int,
        hands: Array,
        ruleset: Ruleset = IHALELI,
        kitty: int = 0,
    ) -> "Worlds":
        """Positions of one deal, each with every row of `hands`, less the cards played by then.

        They must have as many cards on the table. `played` is that of the first.
        """

        def for_all(values: Sequence[object]) -> Array:
            return np.repeat(np.asarray(values), len(hands), axis=0)

        first = counts[0]
        *possible, unplayed, led, beating = zip(*map(_masks, counts), strict=True)
        held = turned(hands, first.trump) & np.reshape(unplayed, (-1, 1, 1))
        worlds = cls(
            first.strict,
            played=ruleset.seats * sum(first.taken) + first.on_table,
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
            ruleset=ruleset,
        )
        return worlds._with_cards_shown(turned(kitty, first.trump))

    @classmethod
    def seen(cls, view: Perspective, counts: Sequence[Count], hands: Array) -> "Worlds":
        """As `counted`, for positions of the viewer's deal."""
        worlds = cls.counted(
            counts, view.contract or 0, hands, view.ruleset, pack_cards(view.kitty)
        )
        if not view.ruleset.has_declarer:
            worlds.bids = np.tile(bids_of(view), (len(worlds), 1))
            worlds.last_led = np.repeat([_last_led(view, each) for each in counts], len(hands), 0)
        return worlds

    @classmethod
    def in_sight(cls, view: Perspective) -> "Worlds":
        """One world, with nothing in the hands that the viewer cannot see."""
        hands = np.zeros((1, SEATS), np.int64)
        hands[0, -1] = pack_cards(view.buried)
        hands[0, view.seat] = pack_cards(view.hand)
        if view.open_seat is not None:
            hands[0, view.open_seat] = pack_cards(view.open_hand)
        return cls.seen(view, [count_of(view)], hands)

    def _with_cards_shown(self, kitty: Array) -> "Worlds":
        """Everyone knows who has the kitty's cards, and the open hand's."""
        if self.ruleset.kitty_size:
            defending = self.declarer[:, None] != np.arange(SEATS)
            self.possible &= ~(kitty.reshape(-1, 1) * defending)
            self.possible[:, self.ruleset.seats :] = 0
        if self.ruleset.open_hand:
            places = self.places(partner_of(self.declarer))
            shown = self.hands.take(places)
            self.possible &= ~shown[:, None]
            self.possible.put(places, shown)
        return self

    def __len__(self) -> int:
        return len(self.to_act)

    @property
    def on_table(self) -> int:
        return self.played % self.ruleset.seats

    @property
    def finished(self) -> bool:
        return self.played == self.ruleset.seats * self.ruleset.hand_size

    def copies(self, rows: Array) -> "Worlds":
        fields = {name: getattr(self, name) for name in self.__slots__}
        arrays = {name: each[rows] for name, each in fields.items() if isinstance(each, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]

    def places(self, seats: Array) -> Array:
        """Where these seats are in the flattened arrays."""
        return np.arange(0, SEATS * len(self), SEATS) + seats

    def on_side_of(self, seat: Array | int, seats: Array) -> Array:
        alone = self.ruleset.seats_per_side == 1
        return np.asarray(seats == seat if alone else (seats == seat) | (partner_of(seats) == seat))

    def side_tricks(self, places: Array) -> Array:
        tricks = self.taken.take(places)
        if self.ruleset.seats_per_side > 1:
            tricks += self.taken.take(partner_of(places))
        return tricks

    def out(self, hand: Array) -> Array:
        """The cards that the seat to act, which holds `hand`, may yet see others play."""
        out = self.unplayed ^ hand
        if self.ruleset.kitty_size:
            out ^= self.hands[:, -1] * (self.to_act == self.declarer)
        return np.asarray(out)

    def legal(self, hand: Array) -> Array:
        """`hand` is that of the seat to act."""
        if self.on_table == 0:
            plain = hand & ~TRUMPS
            return np.where(self.trumps_barred() & (plain != 0), plain, hand)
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
            ruled_out = (~plain & self.trumps_barred()) * ~TRUMPS
            self.led, self.best_seat, self.beating = suit, self.to_act, beating
            if self.last_led is not None:
                self.last_led.put(place, suit_of(card))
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
            self.to_act = (self.to_act + 1) % self.ruleset.seats
        else:
            self.taken.reshape(-1)[self.places(self.best_seat)] += 1
            self.to_act, self.beating = self.best_seat, np.full(len(self), EVERY_CARD)

    def trumps_barred(self) -> Array | bool:
        barring = self.strict and self.ruleset.duties.break_trump
        return barring and np.asarray(self.unplayed & TRUMPS == TRUMPS)


def bids_of(view: Perspective) -> Array:
    """Each seat's last call, with 0 for a pass."""
    return np.array([dict(view.calls).get(seat) or 0 for seat in range(SEATS)])


def partner_of(seats: Array) -> Array:
    """The seat opposite. It serves for places too."""
    return seats ^ 2


def _last_led(view: Perspective, count: Count) -> list[int]:
    """By seat, at that earlier point of the viewer's deal."""
    begun = (*view.tricks, view.trick)[: sum(count.taken) + (count.on_table > 0)]
    suits = {each.leader: (PLAY_OF[each.cards[0]][0] - count.trump) % 4 for each in begun}
    return [suits.get(seat, NONE) for seat in range(SEATS)]


def _masks(count: Count) -> tuple[int, ...]:
    """Each seat's `possible`, then `unplayed`, `led` and `beating`."""
    trump, led, beating = count.trump, [0] * 4, [0 if count.on_table else WHOLE_SUIT] * 4
    if count.on_table:
        led[count.led] = beating[trump] = WHOLE_SUIT
        beating[count.best_suit] = above(count.best_bit)
    possible = (count.possible[4 * seat : 4 * seat + 4] for seat in range(SEATS))
    by_suit = (*possible, count.unplayed, led, beating)
    return tuple(pack(masks[trump:] + masks[:trump]) for masks in by_suit)
