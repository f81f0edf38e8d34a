"""The kinds of table, and what each allows."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    SOLO = "solo"
    PRIVATE = "private"
    # Open to anyone from the lobby.
    LISTED = "listed"
    # Seated by the server.
    QUICK = "quick"


class Policy(NamedTuple):
    # The kind of table that its rematch is, if it has one.
    rematch: Kind | None
    # Anyone may find it, in the lobby or in a player's history. The others take a link.
    public: bool = False
    # These two only for someone who is alone with bots.
    hints: bool = True
    pauses: bool = True
    # Whether the record, and so every hand, is given out once the match is over.
    shows_cards: bool = True
    # Its people have chosen each other, so they may come late, take a tea break and type.
    friends: bool = False


POLICIES = {
    Kind.SOLO: Policy(rematch=Kind.SOLO),
    Kind.PRIVATE: Policy(rematch=Kind.PRIVATE, friends=True),
    Kind.LISTED: Policy(rematch=Kind.LISTED, public=True),
    # The players of its rematch have chosen each other.
    Kind.QUICK: Policy(rematch=Kind.PRIVATE, public=True),
}
PUBLIC_KINDS = tuple(kind for kind, policy in POLICIES.items() if policy.public)
