"""Cards, written as a suit and a rank: "HA" is the ace of hearts."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str
Suit: TypeAlias = str
Hand: TypeAlias = tuple[Card, ...]

# The usual numbers. Each game has its own in its ruleset.
SEATS = 4
HAND_SIZE = 13
SUITS: tuple[Suit, ...] = ("S", "H", "D", "C")
RANKS = "AKQJT98765432"
DECK: tuple[Card, ...] = tuple(suit + rank for suit in SUITS for rank in RANKS)
# 2 for a two, up to 14 for an ace.
RANK: dict[Card, int] = {card: 14 - RANKS.index(card[1]) for card in DECK}

_DECK_ORDER = {card: index for index, card in enumerate(DECK)}


def sort_hand(cards: Iterable[Card]) -> Hand:
    """Spades, hearts, diamonds, then clubs, each from high to low."""
    return tuple(sorted(cards, key=_DECK_ORDER.__getitem__))


def of_suit(cards: Iterable[Card], suit: Suit | None) -> Hand:
    return tuple([card for card in cards if card[0] == suit])


def undealt(hands: Iterable[Hand]) -> Hand:
    dealt = {card for hand in hands for card in hand}
    return tuple([card for card in DECK if card not in dealt])


def seat_after(seat: int, steps: int = 1, seats: int = SEATS) -> int:
    return (seat + steps) % seats
