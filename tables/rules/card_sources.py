"""Where the cards of a match come from."""

from typing import NamedTuple, TypeAlias

from tables.rules.cards import Hand
from tables.rules.deal import Deal
from tables.rules.ruleset import Ruleset
from tables.rules.shuffle import deal_hands, first_dealer


class Seeded(NamedTuple):
    """The shuffle. Tables that share a seed, and take no salt, get the same cards."""

    seed: str
    salt: str = ""

    def deal(self, ruleset: Ruleset, number: int) -> Deal:
        """Deal `number`, counted from 1, before its first move."""
        first = first_dealer(self.seed, self.salt, ruleset.seats)
        hands = deal_hands(self.seed, self.salt, number, ruleset.seats, ruleset.hand_size)
        return Deal.start(ruleset, ruleset.seat_after(first, number - 1), hands)


class Fixed(NamedTuple):
    """Hands that someone has laid out. They are dealt again for as long as the match lasts."""

    dealer: int
    hands: tuple[Hand, ...]

    def deal(self, ruleset: Ruleset, number: int) -> Deal:
        return Deal.start(ruleset, ruleset.seat_after(self.dealer, number - 1), self.hands)


CardSource: TypeAlias = Seeded | Fixed
