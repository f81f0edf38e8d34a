"""Moves and hands as text, in the record's notation."""

import re
from typing import TypeAlias

from tables.rules.cards import RANK, SUITS, Hand, of_suit, sort_hand
from tables.rules.errors import UnreadableError, quoted

Move: TypeAlias = str
PASS: Move = "pass"

_LONGEST_BID_DIGITS = 6


def read_move(written: object) -> Move:
    """The canonical form of a bid, "pass", a suit or a card. It may still be illegal.

    Letter case, spaces, "10" for "T", digits of any script and a bid given as a number are fine.
    """
    if isinstance(written, float) and written.is_integer():
        written = int(written)
    if isinstance(written, str | int) and not isinstance(written, bool):
        text = _tidy(str(written))
        if text.removeprefix("-").isdecimal() and len(text) <= _LONGEST_BID_DIGITS:
            return str(int(text))
        if text == PASS.upper():
            return PASS
        text = text.replace("10", "T")
        if text in SUITS or text in RANK:
            return text
    raise UnreadableError(f"{quoted(written)} is not a bid, a pass, a suit or a card")


def bid_of(move: Move) -> int | None:
    """The number of tricks that a canonical move bids, if it is a bid."""
    return int(move) if move.removeprefix("-").isdecimal() else None


def read_hand(written: object) -> Hand:
    """Read "AKQJ.432.432.432": spades, hearts, diamonds and clubs between dots."""
    holdings = _tidy(written).replace("10", "T").split(".") if isinstance(written, str) else []
    if len(holdings) != len(SUITS):
        raise UnreadableError(f"{quoted(written)} is not four suits between dots")
    cards = [suit + rank for suit, ranks in zip(SUITS, holdings, strict=True) for rank in ranks]
    for card in cards:
        if card not in RANK:
            raise UnreadableError(f"{quoted(card[1:])} in {quoted(written)} is not a rank")
    return sort_hand(cards)


def write_hand(hand: Hand) -> str:
    ordered = sort_hand(hand)
    return ".".join("".join(card[1] for card in of_suit(ordered, suit)) for suit in SUITS)


def whole_number(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
        return int(value.strip())
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def _tidy(text: str) -> str:
    return "".join(str(int(c)) if c.isdecimal() else c for c in text.upper() if not c.isspace())
