"""The cards worth a thought in each world, and what the seat to act knows when choosing."""

from typing import NamedTuple

import numpy as np

from tables.bots.search.packing import LANE_BITS, TOP, TOP_OR_TWO, TRUMPS, Array, lanes
from tables.bots.search.patterns import kinds_of
from tables.bots.search.worlds import Worlds, partner_of
from tables.rules.cards import HAND_SIZE, SEATS

# In each suit: the lowest loser, the cheapest winner, and the foot of the two highest runs
# of winners.
OPTIONS = 4

# The networks tell apart so many tricks that the declarer still needs.
_MOST_NEEDED = 8

# Each trait is a number whose digits, most significant first, have these bases.
_SHORTAGES = (3, 3, 3)
DIGITS = {
    "situation": (4, 2, 2, *_SHORTAGES),
    "role": (_MOST_NEEDED + 1, 13, 2, 3, 4),
    "threats": (4, *_SHORTAGES, *_SHORTAGES),
    "contest": (2, 3, 4, 4, 5),
    "shown": (4, 4, 5, 2, 2, 2, 2, 2),
}

_IS_TRUMP = np.array([1, 0, 0, 0], np.int16)
# By the number of seats: the next three after each. A seat that does not exist holds nothing.
_FOLLOWING = {
    3: np.array([[1, 2, 0], [2, 0, 1], [3, 3, 3]]),
    4: np.array([[1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2]]),
}


class Choices(NamedTuple):
    """A row for each choice. Nothing here depends on another seat's hidden cards."""

    # By suit and option, the rank's bit; 0 where there is no such card.
    options: Array
    # By suit: twice the kind of its pattern, and one more for the trump.
    pattern: Array
    # By suit too. This and the rest are the traits in DIGITS.
    situation: Array
    role: Array
    threats: Array
    contest: Array
    # Only in a game with partners, and by suit: what the open hand holds.
    shown: Array | None = None

    def cards(self, rows: Array, picks: Array) -> Array:
        """`picks` count through a row's options, suit by suit."""
        ranks = self.options.take(rows * (4 * OPTIONS) + picks).astype(np.int64)
        return np.asarray(ranks << picks // OPTIONS * LANE_BITS)

    def rows(self, rows: Array) -> "Choices":
        return Choices._make(each if each is None else each.take(rows, axis=0) for each in self)


def open_choices(worlds: Worlds) -> tuple[Array, Array, Choices | None]:
    """Each world's lowest legal card, the worlds in which another may be better, and why."""
    places = worlds.places(worlds.to_act)
    hand = worlds.hands.take(places)
    legal = worlds.legal(hand)
    lowest, winners = legal & -legal, legal & worlds.beating
    free = legal != lowest
    if worlds.on_table:
        last = worlds.on_table == worlds.ruleset.seats - 1
        one_suit = (legal & worlds.led != 0) | (legal <= TRUMPS)
        free &= ~one_suit | (winners > (0 if last else lowest))
        if last:
            free &= ~one_suit | (winners != legal)
    rows = np.flatnonzero(free)
    if not len(rows):
        return lowest, rows, None
    cards = hand[rows], worlds.out(hand)[rows], legal[rows], winners[rows]
    return lowest, rows, _describe(worlds, rows, places[rows], *cards)


def _describe(
    worlds: Worlds,
    rows: Array,
    places: Array,
    hand: Array,
    out: Array,
    legal: Array,
    winners: Array,
) -> Choices:
    ruleset, seat = worlds.ruleset, places & 3
    # The last card of a trick counts as its fourth, with three seats too.
    out_by_suit, on_table = lanes(out), worlds.on_table and worlds.on_table + SEATS - ruleset.seats
    following = places - seat + _FOLLOWING[ruleset.seats].take(seat, axis=1)
    # For each other seat and suit: 0 if they may hold its top card, 1 if only others, 2 if none.
    theirs = lanes(worlds.possible.take(following) & out)
    short = (theirs == 0).view(np.int8) + (theirs < TOP_OR_TWO.take(out_by_suit)).view(np.int8)
    shortage = (9 * short[0] + 3 * short[1] + short[2]).astype(np.int16)
    situation = shortage + (108 * on_table + 54 * _IS_TRUMP)
    threats = shortage[:, 0] + 729 * on_table
    role = _role(worlds, rows, places)
    role += 24 * np.maximum(HAND_SIZE - np.bitwise_count(hand).astype(int), 0)
    contest = np.zeros(len(rows), np.int16)
    if on_table:
        led, beating = worlds.led[rows], worlds.beating[rows]
        is_led = lanes(led) != 0
        situation += is_led * np.int16(27)
        threats += 27 * shortage[is_led]
        suit = np.where(legal & led, led, TRUMPS)
        contest = (
            240 * (beating & ~TRUMPS == 0)
            + 80 * _count(legal & suit & ~winners, 2)
            + 20 * _count(winners, 3)
            + 5 * _count(out & beating & led, 3)
            + _count(out & suit & ~(winners ^ winners - 1), 4)
        )
    options = _options(lanes(legal), lanes(winners), out_by_suit, high=on_table < 3)
    pattern = 2 * kinds_of(lanes(hand), out_by_suit) + _IS_TRUMP
    shown = _shown(worlds, rows, places, hand, out) if ruleset.seats_per_side > 1 else None
    return Choices(options, pattern, situation, role, threats, contest, shown)


def _role(worlds: Worlds, rows: Array, places: Array) -> Array:
    """All of `role` but the tricks played."""
    seat, declarer = places & 3, worlds.declarer[rows]
    needed = worlds.contract[rows] - worlds.side_tricks(places - seat + declarer)
    role = 24 * HAND_SIZE * np.minimum(np.maximum(needed, 0), _MOST_NEEDED)
    role += 4 * np.minimum(worlds.side_tricks(places), 2) + (declarer - seat) % worlds.ruleset.seats
    if worlds.on_table:
        role += 12 * worlds.on_side_of(declarer, worlds.best_seat[rows])
    return np.asarray(role)


def _shown(worlds: Worlds, rows: Array, places: Array, hand: Array, out: Array) -> Array:
    """Where the open hand sits, its trumps, and for each suit its length and what it can beat."""
    if not worlds.ruleset.open_hand:
        return np.zeros((len(rows), 4), np.int16)
    seat, open_seat = places & 3, partner_of(worlds.declarer[rows])
    cards = worlds.hands.take(places - seat + open_seat) & out
    held, rest = lanes(cards), lanes(out)
    shown = (4 * (open_seat - seat & 3) + _count(cards & TRUMPS, 3)).astype(np.int16)
    shown = 5 * shown[:, None] + _count(held, 4)
    for _ in range(3):
        top = TOP.take(rest)
        shown, rest = 2 * shown + (held & top != 0), rest ^ top
    shown = 2 * shown + (held > lanes(hand))
    return np.asarray(2 * shown + (held & lanes(worlds.beating[rows]) != 0))


def _count(cards: Array, most: int) -> Array:
    return np.asarray(np.minimum(np.bitwise_count(cards), most))


def _options(legal: Array, winners: Array, out: Array, high: bool) -> Array:
    """Without `high`, the runs are left out."""
    options = np.zeros((*legal.shape, OPTIONS), np.int16)
    options[..., 0] = lowest = legal & -legal & ~winners
    options[..., 1] = cheapest = winners & -winners
    if high:
        for option in (2, 3):
            run = winners & -TOP.take(out & TOP.take(winners) - 1)
            options[..., option] = run & -run & ~(lowest | cheapest)
            winners = winners ^ run
    return options
