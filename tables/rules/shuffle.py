"""The shuffle that anyone can check: deals follow from the server's seed and the players' salt."""

from collections.abc import Iterable
from hashlib import sha256

from tables.rules.cards import DECK, HAND_SIZE, SEATS, Hand, sort_hand


def commitment_to(seed: str) -> str:
    return _digest(seed)


def salt_from(nonces: Iterable[str]) -> str:
    return ",".join(nonces)


def first_dealer(seed: str, salt: str, seats: int = SEATS) -> int:
    return int(_digest(f"{seed}:{salt}:dealer"), 16) % seats


def deal_hands(
    seed: str, salt: str, number: int, seats: int = SEATS, hand_size: int = HAND_SIZE
) -> tuple[Hand, ...]:
    """The hands of a deal, counted from 1."""
    deck = sorted(DECK, key=lambda card: _digest(f"{seed}:{salt}:{number}:{card}"))
    return tuple(sort_hand(deck[seat * hand_size :][:hand_size]) for seat in range(seats))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()
