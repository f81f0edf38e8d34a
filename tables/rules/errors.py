"""Why a move was not accepted."""

import json
from collections.abc import Iterable
from enum import StrEnum

from tables.rules.cards import Card, Suit

_LONGEST_QUOTE = 40


class UnreadableError(ValueError):
    """The text is not a move or a hand at all."""


class Reason(StrEnum):
    DEAL_OVER = "the deal is over"
    BID_EXPECTED = "a bid is expected"
    TRUMP_EXPECTED = "the declarer must name a suit as trump"
    CARD_EXPECTED = "a card is expected"
    NO_PASSING = "nobody may pass in this game"
    BID_TOO_LOW = "the lowest bid allowed is {}"
    BID_TOO_HIGH = "the highest bid allowed is {}"
    NOT_HELD = "the player does not hold that card"
    MUST_FOLLOW = "the player must follow suit ({})"
    MUST_BEAT = "the player must beat {}"
    MUST_TRUMP = "the player must play a trump ({})"
    TRUMP_UNBROKEN = "trump ({}) may not be led until one has been played"


class IllegalMoveError(ValueError):
    """A real move that the rules forbid now. `about` is the card, suit or bid in the reason."""

    def __init__(self, reason: Reason, about: Card | Suit = "") -> None:
        super().__init__(reason.format(about))
        self.reason = reason
        self.about = about


def one_of(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}"


def quoted(value: object) -> str:
    """A value from outside, as JSON spells it and short enough for a message."""
    if not isinstance(value, str | int | float | None):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
