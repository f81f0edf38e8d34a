"""The cards of one suit as a 13-bit mask, the two in the lowest bit, and what they promise."""

from collections.abc import Iterable
from math import comb
from typing import Final, TypeAlias

from tables.rules.cards import DECK, HAND_SIZE, RANK, SUITS, Card

# A suit's index in SUITS, and the rank's bit.
Play: TypeAlias = tuple[int, int]

WHOLE_SUIT: Final = 0x1FFF
SIZE: Final = [mask.bit_count() for mask in range(WHOLE_SUIT + 1)]
TOP: Final = [1 << mask.bit_length() >> 1 for mask in range(WHOLE_SUIT + 1)]
PLAY_OF: Final[dict[Card, Play]] = {c: (SUITS.index(c[0]), 1 << RANK[c] - 2) for c in DECK}
CARD_OF: Final[dict[Play, Card]] = {play: card for card, play in PLAY_OF.items()}


def holdings_of(hand: Iterable[Card]) -> list[int]:
    holdings = [0] * len(SUITS)
    for card in hand:
        suit, bit = PLAY_OF[card]
        holdings[suit] |= bit
    return holdings


def above(bit: int) -> int:
    return WHOLE_SUIT & -2 * bit


def _split_chances(cards: int) -> tuple[list[float], list[float]]:
    """For each n, the chance that all three opponents hold over n of `cards`, and that none do."""
    ways = {
        (a, b, cards - a - b): comb(13, a) * comb(13, b) * comb(13, cards - a - b)
        for a in range(cards + 1)
        for b in range(cards - a + 1)
    }
    total, rounds = comb(39, cards), range(HAND_SIZE)
    return (
        [sum(count for split, count in ways.items() if min(split) > n) / total for n in rounds],
        [sum(count for split, count in ways.items() if max(split) <= n) / total for n in rounds],
    )


_SPLITS: Final = [_split_chances(cards) for cards in range(HAND_SIZE + 1)]
# A card's chance by how many higher ones are out, and by how many guards it is short of.
_OUTLASTS: Final = [0.6**higher for higher in range(HAND_SIZE)]
_UNGUARDED: Final = [0.35**short for short in range(HAND_SIZE)]


def promise(mine: int, out: int) -> tuple[float, float]:
    """Rough tricks in a holding: if nobody can trump it, and if any void opponent will."""
    all_follow, none_follow = _SPLITS[SIZE[out]]
    untrumped = trumped = 0.0
    place = 0
    while mine:
        bit = TOP[mine]
        mine -= bit
        higher = SIZE[out & -bit]
        short = higher - SIZE[mine]
        chance = _OUTLASTS[higher] * _UNGUARDED[short] if short > 0 else _OUTLASTS[higher]
        untrumped += chance + (1 - chance) * none_follow[place]
        trumped += chance * all_follow[place + higher]
        place += 1
    return untrumped, trumped
