"""The cards worth a thought in each world, and what the seat to act knows when choosing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.bots.learned.cards import tricks_can_hurt
from tables.bots.search.packing import LANE_BITS, TOP, TOP_OR_TWO, TRUMPS, Array, lanes
from tables.bots.search.patterns import kinds_of
from tables.bots.search.worlds import Worlds, partner_of
from tables.rules.cards import HAND_SIZE, SEATS
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import safe_tricks

# In each suit: the lowest loser, the cheapest winner, and the foot of the two highest runs.
# Those runs are of winners, or of losers too in a game where a trick can be unwelcome.
OPTIONS = 4

# The networks tell apart so many tricks that the declarer still needs.
_MOST_NEEDED = 8

# How a seat stands with its bid. A bid that is made has room for no, one or more further tricks.
_LOST, _SHORT, _UNLIMITED, _ZERO, _FULL, _ROOM_FOR_ONE, _ROOM_FOR_MORE = _STANDINGS = range(7)

# Each trait is a number whose digits, most significant first, have these bases.
_SHORTAGES = (3, 3, 3)
DIGITS = {
    "situation": (4, 2, 2, *_SHORTAGES),
    "role": (_MOST_NEEDED + 1, 13, 2, 3, 4),
    "threats": (4, *_SHORTAGES, *_SHORTAGES),
    "contest": (2, 3, 4, 4, 5),
    "aims": (len(_STANDINGS),) * SEATS,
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
    # Only in a game with no declarer: how each seat stands with its bid.
    aims: Array | None = None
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
    if worlds.on_table and not tricks_can_hurt(worlds.ruleset):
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
    role, aims = _role(worlds, rows, places, following)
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
    if tricks_can_hurt(ruleset):
        options = _options(lanes(legal), lanes(winners), out_by_suit, lanes(legal))
    else:
        high = lanes(winners) if on_table < 3 else None
        options = _options(lanes(legal), lanes(winners), out_by_suit, high)
    pattern = 2 * kinds_of(lanes(hand), out_by_suit) + _IS_TRUMP
    shown = _shown(worlds, rows, places, hand, out) if ruleset.seats_per_side > 1 else None
    return Choices(options, pattern, situation, role, threats, contest, aims, shown)


def _role(
    worlds: Worlds, rows: Array, places: Array, following: Array
) -> tuple[Array, Array | None]:
    """All of `role` but the tricks played, and `aims`. With no declarer, each seat is its own."""
    ruleset, seat, aims = worlds.ruleset, places & 3, None
    best_seat = worlds.best_seat[rows]
    if ruleset.has_declarer or worlds.bids is None:
        declarer, contract = worlds.declarer[rows], worlds.contract[rows]
        # Whether the trick is going to the declaring side.
        marked = worlds.on_side_of(declarer, best_seat)
    else:
        declarer, contract = seat, worlds.bids.take(places)
        standing = _standings(ruleset)[worlds.bids, worlds.taken]
        aims = 343 * standing.take(places) + np.array([49, 7, 1]) @ standing.take(following)
        # Whether the trick is going to a seat that it would ruin.
        winning = standing.take(places - seat + best_seat)
        marked = (winning == _ZERO) | (winning == _FULL)
    needed = contract - worlds.side_tricks(places - seat + declarer)
    role = 24 * HAND_SIZE * np.minimum(np.maximum(needed, 0), _MOST_NEEDED)
    role += 4 * np.minimum(worlds.side_tricks(places), 2) + (declarer - seat) % ruleset.seats
    return role + 12 * marked if worlds.on_table else role, aims


@lru_cache
def _standings(ruleset: Ruleset) -> Array:
    """By bid, then by tricks taken."""

    def standing(bid: int, taken: int) -> int:
        safe = safe_tricks(ruleset, bid)
        if taken not in safe:
            return _SHORT if taken < bid else _LOST
        if safe[-1] in (0, ruleset.hand_size):
            return _UNLIMITED if safe[-1] else _ZERO
        return min(_FULL + safe[-1] - taken, _ROOM_FOR_MORE)

    counts = range(ruleset.hand_size + 1)
    return np.array([[standing(bid, taken) for taken in counts] for bid in counts])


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


def _options(legal: Array, winners: Array, out: Array, high: Array | None) -> Array:
    """The highest runs are looked for among the `high` cards."""
    options = np.zeros((*legal.shape, OPTIONS), np.int16)
    options[..., 0] = lowest = legal & -legal & ~winners
    options[..., 1] = cheapest = winners & -winners
    if high is not None:
        for option in (2, 3):
            run = high & -TOP.take(out & TOP.take(high) - 1)
            options[..., option] = run & -run & ~(lowest | cheapest)
            high = high ^ run
    return options
