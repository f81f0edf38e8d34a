"""The kitty and the buried cards. A declarer is taken to bury much as `steady` does."""

from math import comb

import numpy as np

from tables.bots.learned.hands import burial_options, burial_traits
from tables.bots.learned.networks import networks_of, outputs
from tables.bots.search.packing import LANE_BITS, Array, by_suit, pack_cards, turned
from tables.perspective import Perspective
from tables.rules.cards import SUITS
from tables.rules.ruleset import Ruleset

# The chance of keeping a card that steady would bury, and the weight of a burial it cannot explain.
_KEEPS, _UNEXPLAINED = 0.04, 1e-6


def exchanged(
    ruleset: Ruleset, hands: Array, declarer: Array, trump: Array, kitty: Array, buried: Array
) -> Array:
    """The hands once each declarer has buried the rest, after the cards `buried` so far."""
    rows, hands = np.arange(len(hands)), hands.copy()
    held = hands[rows, declarer]
    choice = turned((held if ruleset.blind_bury else held | kitty) & ~buried, trump)
    buried = turned(buried, trump)
    for _ in range(ruleset.kitty_size - int(np.bitwise_count(buried[0]))):
        cards, worths = _options(ruleset, choice, buried)
        card = cards[rows, worths.argmax(axis=1)]
        choice, buried = choice ^ card, buried | card
    hands[:, -1] = turned(buried, -trump)
    hands[rows, declarer] = (held | kitty) & ~hands[:, -1]
    return hands


def reburied(
    view: Perspective, dealt: Array, played: int, possible: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Guesses with a random burial, given a likely one instead, and a weight for each.

    The declarer has `played` some cards, and may still hold the `possible` ones.
    """
    ruleset, rows, trump = view.ruleset, np.arange(len(dealt)), SUITS.index(view.trump)
    whole = dealt[:, view.declarer] | dealt[:, -1]
    choice = whole & ~pack_cards(view.kitty if ruleset.blind_bury else ())
    unplayed = choice & ~played
    must = unplayed & ~possible
    # A hand has come up once for each burial that the play allows.
    ways = np.array([[comb(n, k) for k in range(ruleset.kitty_size + 1)] for n in range(21)])
    left = ruleset.kitty_size - np.bitwise_count(must)
    weights = 1 / ways[np.bitwise_count(unplayed ^ must), left]

    choice, spare = turned(choice, trump), turned(unplayed, trump)
    buried = np.zeros_like(choice)
    for _ in range(ruleset.kitty_size):
        cards, worths = _options(ruleset, choice, buried)
        chances = np.exp(worths - worths.max(axis=1, keepdims=True))
        lowest = _in_lanes(burial_options(by_suit(spare & ~buried)))
        chances *= np.where(lowest == cards, 1, _KEEPS * (lowest != 0)) / _row_sums(chances)
        weights *= _row_sums(chances)[:, 0]
        card = lowest[rows, (chances / rng.exponential(size=chances.shape)).argmax(axis=1)]
        choice, buried = choice ^ card, buried | card
    buried = turned(buried, -trump)
    fits = (must & ~buried == 0) & (np.bitwise_count(buried) == ruleset.kitty_size)
    dealt = dealt.copy()
    dealt[fits, -1], dealt[fits, view.declarer] = buried[fits], (whole ^ buried)[fits]
    return dealt, weights * fits + _UNEXPLAINED / ways[ruleset.hand_size, ruleset.kitty_size]


def _options(ruleset: Ruleset, hand: Array, buried: Array) -> tuple[Array, Array]:
    """By world and suit, with the trump first: the card to bury, and how much it is favoured."""
    suits = by_suit(hand)
    options = burial_options(suits)
    worths, offered = np.full(options.shape, -np.inf), options.nonzero()
    traits = burial_traits(ruleset, suits, by_suit(buried), *offered)
    worths[offered] = outputs(networks_of(ruleset.key)["burial"], traits)[0]
    return _in_lanes(options), worths


def _in_lanes(ranks: Array) -> Array:
    return np.asarray(ranks << LANE_BITS * np.arange(len(SUITS)))


def _row_sums(values: Array) -> Array:
    return np.asarray(values.sum(axis=1, keepdims=True))
