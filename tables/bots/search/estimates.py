"""What `steady` takes a hand to be worth, by its table or its network, for many hands at once."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tables.bots.estimate import HONOURS_FROM
from tables.bots.fitted import FITTED
from tables.bots.holdings import SIZE
from tables.bots.learned.hands import hand_traits
from tables.bots.learned.masks import TRUMP_FIRST
from tables.bots.learned.networks import networks_of, outputs
from tables.bots.learned.player import long_enough
from tables.bots.search.packing import Array, by_suit, lanes
from tables.bots.steady import has_tables
from tables.rules.cards import SUITS
from tables.rules.ruleset import Ruleset

_SIZE = np.array(SIZE)


class _ByHolding(NamedTuple):
    trump: Array
    side: Array
    defence: Array
    # By the four suits' lengths in base 14, and then the trump.
    ruffs: Array


@cache
def _tables(game: str) -> _ByHolding:
    table, honours = FITTED[game].tricks, np.arange(len(SIZE)) >> HONOURS_FROM
    trump, side, defence = (
        np.array(each, np.float32)[_SIZE, honours]
        for each in (table.trump, table.side, table.defence)
    )
    lengths = np.indices((14,) * 4).reshape(4, -1).T
    by_pair = np.array(table.ruffs, np.float32)[lengths[:, :, None], lengths[:, None, :]]
    return _ByHolding(trump, side, defence, by_pair.sum(axis=2) - by_pair.diagonal(0, 1, 2))


def declaring(ruleset: Ruleset, hands: Array) -> Array:
    """The tricks to expect with each suit as trump, along a new first axis."""
    if not has_tables(ruleset):
        return prospects(ruleset, hands.ravel())[0].reshape(len(SUITS), *hands.shape)
    table = _tables(ruleset.key)
    suits = np.ascontiguousarray(np.moveaxis(lanes(hands), -1, 0), np.intp)
    side, (a, b, c, d) = table.side.take(suits), _SIZE.take(suits)
    ruffs = np.moveaxis(table.ruffs.take(((a * 14 + b) * 14 + c) * 14 + d, axis=0), -1, 0)
    tricks = table.trump.take(suits) + side.sum(axis=0) - side + ruffs
    return np.where(suits, tricks.clip(0, 13), -1)


def defending(ruleset: Ruleset, hands: Array) -> Array:
    return np.asarray(_tables(ruleset.key).defence.take(lanes(hands)).sum(axis=-1))


def prospects(ruleset: Ruleset, hands: Array) -> tuple[Array, Array]:
    """By the network: a side's tricks with each trump, and its chance of each bid with the best.

    A suit that is too short to name has -1.
    """
    suits = by_suit(hands)
    named = long_enough(suits)
    trump, hand = named.nonzero()
    chances = _chances(ruleset, suits[TRUMP_FIRST[trump].T, hand], np.zeros((0, 1)))
    tricks, columns = np.full(named.shape, -1.0), np.zeros(named.shape, np.intp)
    tricks[trump, hand], columns[trump, hand] = chances[1:].sum(axis=0), np.arange(len(hand))
    return tricks, chances[:, columns[tricks.argmax(axis=0), np.arange(len(hands))]]


def making(ruleset: Ruleset, hands: Array, earlier: Array) -> Array:
    """With a fixed trump: the chance of making each bid, after the `earlier` bids of others."""
    return _chances(ruleset, by_suit(hands)[TRUMP_FIRST[SUITS.index(ruleset.fixed_trump)]], earlier)


def _chances(ruleset: Ruleset, suits: Array, earlier: Array) -> Array:
    log_odds = outputs(networks_of(ruleset.key)["tricks"], hand_traits(ruleset, suits, earlier))
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
