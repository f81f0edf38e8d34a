"""What a hand is worth before the play, and what to bury from it."""

import numpy as np

from tables.bots.learned.masks import HEIGHT, SIZE, TOP, Array, stacked
from tables.rules.ruleset import Ruleset

_HONOURS = (1 << np.arange(12, 7, -1))[:, None]
_SHORT = np.arange(3)[:, None]


def _suit(cards: Array) -> list[Array | float]:
    length, lowest = SIZE[cards], cards & -cards
    rest = cards - lowest
    return [length, length <= _SHORT, cards & _HONOURS > 0, HEIGHT[lowest], HEIGHT[rest & -rest]]


def hand_traits(ruleset: Ruleset, hand: Array, earlier: Array) -> Array:
    """`earlier` holds the bids made before this hand's, where there is no auction."""
    plain = np.sort(SIZE[hand[1:]] << 13 | hand[1:], axis=0) & 0x1FFF
    traits = [trait for cards in (hand[0], *plain) for trait in _suit(cards)]
    traits += [ruleset.duties.break_trump, ruleset.open_hand, ruleset.blind_bury]
    if not ruleset.bidding.auction:
        limit, share = ruleset.scoring.over_limit, ruleset.hand_size / ruleset.seats
        traits += [limit == 0, limit == 2, len(earlier), len(earlier) == 0]
        traits += [(earlier - share).sum(axis=0), (earlier == 0).sum(axis=0)]
    return stacked(traits, hand.shape[1])


def burial_options(hand: Array) -> Array:
    """A row for each deal: the lowest card of each plain suit, or else of the trumps."""
    lowest = hand & -hand
    lowest[0] *= ~lowest[1:].any(axis=0)
    return lowest.T


def burial_traits(ruleset: Ruleset, hand: Array, buried: Array, deal: Array, suit: Array) -> Array:
    """A column for burying the lowest card of each of these suits."""
    cards, lengths = hand[suit, deal], SIZE[hand[1:, deal]]
    to_bury = ruleset.kitty_size - SIZE[buried[:, deal]].sum(axis=0)
    traits = [
        *_suit(cards),
        HEIGHT[cards - TOP[cards]],
        SIZE[buried[suit, deal]],
        to_bury,
        SIZE[cards] <= to_bury,
        SIZE[hand[0, deal]],
        np.sort(lengths, axis=0),
        ruleset.blind_bury,
    ]
    return stacked(traits, len(deal))
