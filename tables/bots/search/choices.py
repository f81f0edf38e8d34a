"""The cards worth a thought in each world, and what the seat to act knows when choosing."""

from typing import NamedTuple

import numpy as np

from tables.bots.search.packing import LANE_BITS, TOP, TOP_OR_TWO, TRUMPS, Array, lanes
from tables.bots.search.patterns import kinds_of
from tables.bots.search.worlds import Worlds

# In each suit: the lowest loser, the cheapest winner, and the foot of the two highest runs.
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
}

_IS_TRUMP = np.array([1, 0, 0, 0], np.int16)
_STEPS = np.arange(1, 4)[:, None]


class Choices(NamedTuple):
    """A row for each choice. Nothing here depends on another seat's cards."""

    # By suit and option, the rank's bit; 0 where there is no such card.
    options: Array
    # By suit: twice the kind of its pattern, and one more for the trump.
    pattern: Array
    # By suit too. This and the rest are the traits in DIGITS.
    situation: Array
    role: Array
    threats: Array
    contest: Array

    def cards(self, rows: Array, picks: Array) -> Array:
        """`picks` count through a row's options, suit by suit."""
        ranks = self.options.take(rows * (4 * OPTIONS) + picks).astype(np.int64)
        return np.asarray(ranks << picks // OPTIONS * LANE_BITS)

    def rows(self, rows: Array) -> "Choices":
        return Choices(*(each.take(rows, axis=0) for each in self))


def open_choices(worlds: Worlds) -> tuple[Array, Array, Choices | None]:
    """Each world's lowest legal card, the worlds in which another may be better, and why."""
    places = worlds.places(worlds.to_act)
    hand = worlds.hands.take(places)
    legal = worlds.legal(hand)
    lowest, winners = legal & -legal, legal & worlds.beating
    free = legal != lowest
    if worlds.on_table:
        one_suit = (legal & worlds.led != 0) | (legal <= TRUMPS)
        free &= ~one_suit | (winners > (lowest if worlds.on_table < 3 else 0))
        if worlds.on_table == 3:
            free &= ~one_suit | (winners != legal)
    rows = np.flatnonzero(free)
    if not len(rows):
        return lowest, rows, None
    hand, legal, winners, places = hand[rows], legal[rows], winners[rows], places[rows]
    return lowest, rows, _describe(worlds, rows, places, hand, legal, winners)


def _describe(
    worlds: Worlds, rows: Array, places: Array, hand: Array, legal: Array, winners: Array
) -> Choices:
    out, seat, declarer = worlds.unplayed[rows] ^ hand, places & 3, worlds.declarer[rows]
    out_by_suit, on_table = lanes(out), worlds.on_table
    # For each opponent and suit: 0 if they may hold its top card, 1 if only others, 2 if none.
    theirs = lanes(worlds.possible.take(places - seat + (seat + _STEPS & 3)) & out)
    short = (theirs == 0).view(np.int8) + (theirs < TOP_OR_TWO.take(out_by_suit)).view(np.int8)
    shortage = (9 * short[0] + 3 * short[1] + short[2]).astype(np.int16)
    situation = shortage + (108 * on_table + 54 * _IS_TRUMP)
    threats = shortage[:, 0] + 729 * on_table
    needed = worlds.contract[rows] - worlds.taken.take(places - seat + declarer)
    role = 13 * np.minimum(np.maximum(needed, 0), _MOST_NEEDED) + 13 - np.bitwise_count(hand)
    role = 24 * role + 4 * np.minimum(worlds.taken.take(places), 2) + (declarer - seat & 3)
    contest = np.zeros(len(rows), np.int16)
    if on_table:
        led, beating = worlds.led[rows], worlds.beating[rows]
        is_led = lanes(led) != 0
        situation += is_led * np.int16(27)
        threats += 27 * shortage[is_led]
        role += 12 * (worlds.best_seat[rows] == declarer)
        suit = np.where(legal & led, led, TRUMPS)
        contest = (
            240 * (beating & ~TRUMPS == 0)
            + 80 * _count(legal & suit & ~winners, 2)
            + 20 * _count(winners, 3)
            + 5 * _count(out & beating & led, 3)
            + _count(out & suit & ~(winners ^ winners - 1), 4)
        )
    options = _options(lanes(legal), lanes(winners), out_by_suit, last=on_table == 3)
    pattern = 2 * kinds_of(lanes(hand), out_by_suit) + _IS_TRUMP
    return Choices(options, pattern, situation, role, threats, contest)


def _count(cards: Array, most: int) -> Array:
    return np.asarray(np.minimum(np.bitwise_count(cards), most))


def _options(legal: Array, winners: Array, out: Array, last: bool) -> Array:
    options = np.zeros((*legal.shape, OPTIONS), np.int16)
    options[..., 0] = legal & -legal & ~winners
    options[..., 1] = cheapest = winners & -winners
    for option in () if last else (2, 3):
        run = winners & -TOP.take(out & TOP.take(winners) - 1)
        options[..., option] = run & -run & ~cheapest
        winners = winners ^ run
    return options
