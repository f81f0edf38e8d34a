"""Many deals, buried and played in step, with no validation. Seat 0 leads, and suit 0 is trump."""

import numpy as np
from numpy.random import Generator

from tables.bots.holdings import WHOLE_SUIT
from tables.bots.learned.cards import OPTIONS_IN_A_SUIT, SUITS, beats, card_options, card_traits
from tables.bots.learned.hands import burial_options, burial_traits
from tables.bots.learned.masks import Array
from tables.bots.learned.sight import NONE, Sight
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import score
from tables.training.learned.learner import Chooser


def random_hands(ruleset: Ruleset, deals: int, rng: Generator) -> Array:
    """By seat, suit and deal."""
    holders = rng.permuted(np.tile(np.arange(52) // ruleset.hand_size, (deals, 1)), axis=1)
    held = holders.reshape(deals, 4, 13) == np.arange(ruleset.seats)[:, None, None, None]
    return np.ascontiguousarray((held @ (1 << np.arange(13))).transpose(0, 2, 1))


def turned(by_seat: Array, first: Array) -> Array:
    """With each deal's seats counted on from its `first`."""
    seats = (np.arange(len(by_seat))[:, None] + first) % len(by_seat)
    return np.take_along_axis(by_seat, seats[:, None] if by_seat.ndim == 3 else seats, axis=0)


def side_tricks(ruleset: Ruleset, taken: Array) -> Array:
    by_side = taken.reshape(ruleset.seats_per_side, -1, taken.shape[1]).sum(axis=0)
    return np.tile(by_side, (ruleset.seats_per_side, 1))


def scores(ruleset: Ruleset, bids: Array, taken: Array) -> Array:
    """By seat and deal."""
    counts = range(ruleset.hand_size + 1)
    bidding = np.array([[score(ruleset, bid, tricks, bid) for tricks in counts] for bid in counts])
    defending = np.array(
        [[score(ruleset, None, tricks, bid) for tricks in counts] for bid in counts]
    )
    tricks = side_tricks(ruleset, taken)
    return np.where(bids == NONE, defending[bids.max(axis=0), tricks], bidding[bids, tricks])


def over_rivals(ruleset: Ruleset, points: Array) -> Array:
    """Each seat's points less the mean of the other sides'."""
    sides = len(ruleset.sides)
    ahead: Array = (points - points.mean(axis=0)) * sides / (sides - 1)
    return ahead


class Deals:
    """Whatever is by seat is counted on from the seat to act, whose number is in `seat`."""

    def __init__(
        self, ruleset: Ruleset, hands: Array, bids: Array, declarer_chooses: Array
    ) -> None:
        self.ruleset, self.hands, self.bids = ruleset, hands.copy(), bids
        self.declarer_chooses = declarer_chooses
        self.each = np.arange(bids.shape[1])
        self.kitty = WHOLE_SUIT - np.bitwise_or.reduce(hands)
        self.buried = np.zeros_like(self.kitty)
        self.possible = np.full_like(hands, WHOLE_SUIT)
        self.taken, self.last_led = np.zeros_like(bids), np.full_like(bids, NONE)
        self.seat = self.led = self.best_suit = self.best_bit = self.best_seat = 0 * self.each
        self.barred = np.full(len(self.each), ruleset.duties.break_trump)
        self.on_table = 0

    def bury(self, chooser: Chooser) -> None:
        hand = self.hands[0]
        hand |= 0 if self.ruleset.blind_bury else self.kitty
        for _ in range(self.ruleset.kitty_size):
            options = burial_options(hand)
            deal, suits = options.nonzero()
            traits = burial_traits(self.ruleset, hand, self.buried, deal, suits)
            suit = suits[chooser.pick(traits, deal, self.seat)]
            hand[suit, self.each] -= options[self.each, suit]
            self.buried[suit, self.each] += options[self.each, suit]
        hand |= self.kitty & ~self.buried

    def play_out(self, chooser: Chooser) -> Array:
        """The tricks of each seat, by its number."""
        for _ in range(self.ruleset.hand_size * self.ruleset.seats):
            sight = self.sight()
            options = card_options(sight, self.legal())
            offered = options > 0
            place = offered.argmax(axis=1)
            deal, places = (offered & (offered.sum(axis=1, keepdims=True) > 1)).nonzero()
            if len(deal):
                traits = card_traits(
                    sight, deal, places // OPTIONS_IN_A_SUIT, options[deal, places]
                )
                picked = chooser.pick(traits, deal, self.seat)
                place[deal[picked]] = places[picked]
            self.play(sight, place // OPTIONS_IN_A_SUIT, options[self.each, place])
        return turned(self.taken, -self.seat)

    def sight(self) -> Sight:
        ruleset, hands = self.ruleset, self.hands
        seats = np.arange(ruleset.seats)[:, None]
        declarer = -self.seat % ruleset.seats if ruleset.has_declarer else 0 * self.seat + NONE
        seen = seats == 0 * self.seat
        if ruleset.open_hand:
            open_seat = (declarer + len(ruleset.sides)) % ruleset.seats
            seen |= seats == open_seat
            seen |= (seats == declarer) & (open_seat == 0) & self.declarer_chooses
        shown, unplayed = hands * seen[:, None], np.bitwise_or.reduce(hands)
        if ruleset.kitty_size:
            unplayed |= self.buried * (declarer > 0)
            shown |= (self.kitty & unplayed & self.possible) * (seats == declarer)[:, None]
        unseen = unplayed & ~np.bitwise_or.reduce(shown) & ~self.kitty
        possible = self.possible * ~seen[:, None]
        return Sight(
            *(ruleset, shown, possible, unseen, self.bids, self.taken, self.last_led),
            *(declarer, self.barred, self.on_table, self.led, self.best_suit, self.best_bit),
            (self.best_seat - self.seat) % ruleset.seats,
        )

    def legal(self) -> Array:
        hand = self.hands[0]
        if not self.on_table:
            barred: Array = (SUITS == 0) & self.barred & hand[1:].any(axis=0)
            return np.where(barred, 0, hand)
        owed = np.where(hand[self.led, self.each] > 0, self.led, 0)
        cards = hand * (owed == SUITS)
        higher = cards * (self.best_suit == SUITS) & -2 * self.best_bit
        cards = np.where(cards.any(axis=0), cards, hand)
        return np.asarray(np.where(higher.any(axis=0), higher, cards))

    def play(self, sight: Sight, suit: Array, bit: Array) -> None:
        """As Count.play does."""
        each, possible = self.each, self.possible[0]
        ahead = beats(sight, slice(None), suit, bit)
        if self.on_table:
            possible[self.led, each] *= suit == self.led
            possible[0] *= (suit == self.led) | (suit == 0)
            possible[suit, each] &= (
                np.where(~ahead & (suit == self.best_suit), self.best_bit, 0) - 1
            )
        else:
            self.led = self.last_led[0] = suit
            possible[1:] *= ~(self.barred & (suit == 0))
        self.best_suit = np.where(ahead, suit, self.best_suit)
        self.best_bit = np.where(ahead, bit, self.best_bit)
        self.best_seat = np.where(ahead, self.seat, self.best_seat)
        self.hands[0, suit, each] -= bit
        self.barred = self.barred & (suit > 0)

        seats = self.ruleset.seats
        self.on_table = (self.on_table + 1) % seats
        by_seat = self.hands, self.possible, self.bids, self.taken, self.last_led
        if self.on_table:
            moved = [np.concatenate([array[1:], array[:1]]) for array in by_seat]
            self.seat = (self.seat + 1) % seats
        else:
            moved = [turned(array, self.best_seat - self.seat) for array in by_seat]
            self.seat = self.best_seat
        self.hands, self.possible, self.bids, self.taken, self.last_led = moved
        self.taken[0] += not self.on_table
