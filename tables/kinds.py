"""The kinds of table, and what each allows."""

from enum import StrEnum
from typing import NamedTuple

from tables.rules.ruleset import Ruleset


class Kind(StrEnum):
    SOLO = "solo"
    PRIVATE = "private"
    # Open to anyone from the lobby.
    LISTED = "listed"
    # Seated by the server.
    QUICK = "quick"
    # A player's one try at the cards of the day, and a past day's cards played for practice.
    DAILY = "daily"
    PAST_DAILY = "past_daily"


class Policy(NamedTuple):
    # The kind of table that its rematch is, if it has one.
    rematch: Kind | None
    # Anyone may find it, in the lobby or in a player's history. The others take a link.
    public: bool = False
    # These two only for someone who is alone with bots.
    hints: bool = True
    pauses: bool = True
    # Its match cannot be played again, so newer ones that wait never crowd it out.
    one_try: bool = False
    # Other tables get the same cards. So each match has just as many deals, and features decide
    # who may look on.
    shared_cards: bool = False
    # Whether the record, and so every hand, is given out once the match is over.
    shows_cards: bool = True
    # Its people have chosen each other, so they may come late, take a tea break and type.
    friends: bool = False

    def applied_to(self, ruleset: Ruleset) -> Ruleset:
        return ruleset.with_rules(breaks_ties=False) if self.shared_cards else ruleset


POLICIES = {
    Kind.SOLO: Policy(rematch=Kind.SOLO),
    Kind.PRIVATE: Policy(rematch=Kind.PRIVATE, friends=True),
    Kind.LISTED: Policy(rematch=Kind.LISTED, public=True),
    # The players of its rematch have chosen each other.
    Kind.QUICK: Policy(rematch=Kind.PRIVATE, public=True),
    Kind.DAILY: Policy(rematch=None, hints=False, one_try=True, shared_cards=True),
    Kind.PAST_DAILY: Policy(rematch=None, shared_cards=True),
}
PUBLIC_KINDS = tuple(kind for kind, policy in POLICIES.items() if policy.public)
ONE_TRY_KINDS = tuple(kind for kind, policy in POLICIES.items() if policy.one_try)
SHARED_KINDS = tuple(kind for kind, policy in POLICIES.items() if policy.shared_cards)
