"""The cards that are worth a thought, and the traits by which a network weighs each."""

import numpy as np

from tables.bots.learned.masks import HEIGHT, SIZE, TOP, Array, stacked
from tables.bots.learned.sight import Sight
from tables.rules.scoring import has_upper_limits, safe_tricks

OPTIONS_IN_A_SUIT = 3
SUITS = np.arange(4)[:, None]
# The chance that a seat has none of these cards, if three seats might hold each, or two, or only
# that seat unless it is buried.
_MISSES_OF_THREE, _MISSES_OF_TWO, _ALL_BURIED = 0.64**SIZE, 0.48**SIZE, 0.25**SIZE


def beats(sight: Sight, deal: Array | slice, suit: Array, bit: Array) -> Array:
    if not sight.on_table:
        return bit > 0
    return np.where(suit == sight.best_suit[deal], bit > sight.best_bit[deal], suit == 0)


def card_options(sight: Sight, legal: Array) -> Array:
    """A row for each deal. For each suit: its lowest card and the feet of its two highest runs.

    A 0 is no option. Unless tricks can hurt, a high card is spent only to hold off a later seat.
    """
    out = sight.unseen | np.bitwise_or.reduce(sight.shown[1:])
    lowest: Array = legal & -legal
    options = [lowest]
    later = slice(1, sight.ruleset.seats - sight.on_table)
    threats = np.bitwise_or.reduce(sight.shown[later] | (sight.possible[later] & sight.unseen))
    for _ in range(OPTIONS_IN_A_SUIT - 1):
        run = legal & -TOP[out & (TOP[legal] - 1)]
        foot = run & -run
        useful = foot > lowest
        if not has_upper_limits(sight.ruleset):
            useful &= beats(sight, slice(None), SUITS, foot)
            useful &= threats & -lowest & (foot - 1) > 0
        options.append(foot * useful)
        legal = legal - run
    return np.array(options).T.reshape(-1, 4 * OPTIONS_IN_A_SUIT)


class _Holders:
    """Where the other seats' cards may lie."""

    def __init__(self, sight: Sight) -> None:
        self.shown, self.maybe = sight.shown[1:], sight.possible[1:] & sight.unseen
        once = twice = thrice = np.zeros_like(sight.unseen)
        for maybe in self.maybe:
            once, twice, thrice = once | maybe, twice | (once & maybe), thrice | (twice & maybe)
        self.sole, self.of_two, self.of_three = once - twice, twice - thrice, thrice
        self.out = once | np.bitwise_or.reduce(self.shown)
        self.unknown_burial = (sight.declarer > 0) & (sight.ruleset.kitty_size > 0)

    def lack(self, suit: Array, deal: Array, cards: Array | int) -> Array:
        """For each of the other seats, the chance that it has none of these cards."""
        at = suit * len(self.unknown_burial) + deal
        maybe = _of(self.maybe, at) & cards
        sole = maybe & self.sole.take(at)
        chance: Array = (
            _MISSES_OF_THREE[maybe & self.of_three.take(at)]
            * _MISSES_OF_TWO[maybe & self.of_two.take(at)]
            * _ALL_BURIED[sole]
            * (self.unknown_burial[deal] | (sole == 0))
            * (_of(self.shown, at) & cards == 0)
        )
        return chance


def _of(by_suit: Array, at: Array) -> Array:
    """From arrays by suit and deal, the entries at these places of the two axes together."""
    return by_suit.reshape(len(by_suit), -1).take(at, axis=1)


def card_traits(sight: Sight, deal: Array, suit: Array, bit: Array) -> Array:
    """A column for each of these cards."""
    holders, deals = _Holders(sight), len(sight.declarer)
    voids = holders.lack(SUITS, np.arange(deals), -1)
    # The four highest cards left in each suit.
    left, highest = sight.shown[0] | holders.out, []
    for _ in range(4):
        highest.append(TOP[left])
        left = left - highest[-1]
    tops = np.array(highest)

    at = suit * deals + deal
    shown, out, suit_tops = _of(sight.shown, at), holders.out.take(at), _of(tops, at)
    kept = shown[0] - bit
    best_kept = TOP[kept]
    higher = SIZE[out & -bit]
    traits: list[Array | float] = [
        stacked([*_hand(sight, holders, voids, tops), *_stakes(sight)], deals).take(deal, axis=1),
        *_trick(sight, holders, voids, deal, suit, bit),
        suit == 0,
        HEIGHT[bit],
        higher == 0,
        np.minimum(higher, 5),
        np.minimum(SIZE[out & (bit - 1)], 5),
        SIZE[out],
        SIZE[kept],
        kept == 0,
        kept > bit,
        kept & (bit - 1) > 0,
        np.minimum(SIZE[out & -best_kept], 4),
        np.minimum(SIZE[out & -TOP[kept - best_kept]], 4),
        np.minimum(SIZE[out & ((kept & -kept) - 1)], 4),
        suit_tops & kept > 0,
        _of(voids, at),
        sight.last_led.take(deal, axis=1) == suit,
    ]
    if sight.ruleset.seats_per_side > 1 or sight.ruleset.kitty_size:
        traits += [SIZE[shown[1:]], *(suit_tops[:3] & theirs > 0 for theirs in shown[1:])]
    if sight.ruleset.seats_per_side > 1:
        traits.append(_side_winners(sight, holders).take(at))
    return stacked(traits, len(deal))


def _hand(sight: Sight, holders: _Holders, voids: Array, tops: Array) -> list[Array | float]:
    """What the whole hand is like, and how the trumps lie."""
    hand, out = sight.shown[0], holders.out
    lengths = SIZE[hand]
    guarded = (tops[:3] & hand > 0) & (lengths > np.arange(3)[:, None, None])
    traits: list[Array | float] = [
        lengths.sum(axis=0),
        lengths[0],
        lengths[0] == 0,
        SIZE[out[0]],
        tops[:3, 0] & hand[0] > 0,
        guarded[:, 1:].sum(axis=1),
        lengths[1:].min(axis=0),
        lengths[1:].max(axis=0),
        # The plain cards that are over, and under, all that are out.
        _over(hand, out)[1:].sum(axis=0),
        SIZE[hand & ((out & -out) - 1)][1:].sum(axis=0),
        voids[:, 0],
        sight.trump_barred,
    ]
    if sight.ruleset.seats_per_side > 1:
        trumps, winners = holders.shown[:, 0], _side_winners(sight, holders)
        traits += [np.asarray(holders.shown.any(axis=1)), SIZE[trumps], trumps & tops[0, 0] > 0]
        traits += [winners[0], winners[1:].sum(axis=0)]
    return traits


def _over(cards: Array, others: Array) -> Array:
    count: Array = SIZE[cards & ~np.maximum(2 * TOP[others] - 1, 0)]
    return count


def _side_winners(sight: Sight, holders: _Holders) -> Array:
    """By suit: how many cards of this hand, and of its partner's if seen, are over all others."""
    partner = sight.shown[len(sight.ruleset.sides)]
    return _over(sight.shown[0] | partner, holders.out & ~partner)


def _stakes(sight: Sight) -> list[Array | float]:
    """Who declares, and how many tricks each side still needs, or can afford."""
    ruleset, bids = sight.ruleset, sight.bids
    by_side = sight.taken.reshape(ruleset.seats_per_side, -1, bids.shape[1]).sum(axis=0)
    bids = bids[: len(by_side)]
    needs = np.where(bids < 0, ruleset.scoring.defenders_need, bids) - by_side
    traits: list[Array | float] = [np.maximum(needs, 0), needs > 0]
    if ruleset.has_declarer:
        traits.append(sight.declarer == np.arange(ruleset.seats)[:, None])
    if has_upper_limits(ruleset):
        most = np.array([safe_tricks(ruleset, bid)[-1] for bid in range(ruleset.hand_size + 1)])
        room = most[bids] - by_side
        traits += [np.clip(room, -1, 5), room == 0, room < 0, (bids == 0) & (room == 0), bids[0]]
    return traits


def _trick(
    sight: Sight, holders: _Holders, voids: Array, deal: Array, suit: Array, bit: Array
) -> list[Array | float]:
    """Who is likely to win this trick after the card."""
    seats, on_table = sight.ruleset.seats, sight.on_table
    steps = np.arange(1, seats)[:, None]
    ahead = beats(sight, deal, suit, bit)
    led = sight.led[deal] if on_table else suit
    best_suit = np.where(ahead, suit, sight.best_suit[deal])
    best_bit = np.where(ahead, bit, sight.best_bit[deal])

    tops_it = 1 - holders.lack(best_suit, deal, -2 * best_bit)
    void = _of(voids, led * len(sight.declarer) + deal)
    ruffs = void * (1 - voids[:, 0].take(deal, axis=1)) * (led > 0)
    overtakes = np.where(best_suit == led, np.minimum(tops_it + ruffs, 1), void * tops_it)
    waiting = steps < seats - on_table
    overtakes *= waiting
    return [
        on_table == 0,
        on_table == seats - 1,
        on_table,
        suit == led,
        ahead,
        ahead * (1 - overtakes).prod(axis=0),
        overtakes,
        ruffs * waiting,
        (sight.best_seat[deal] == steps) & (on_table > 0),
    ]
