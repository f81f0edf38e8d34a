"""Which cards may be played to a trick, and who wins it."""

from typing import NamedTuple

from tables.rules.cards import RANK, SEATS, Card, Hand, Suit, of_suit, seat_after
from tables.rules.errors import Reason
from tables.rules.ruleset import Ruleset


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...] = ()
    seats: int = SEATS

    def plays(self) -> list[tuple[int, Card]]:
        """Each card with the seat that played it, in order."""
        leader, cards, seats = self
        return [(seat_after(leader, turn, seats), card) for turn, card in enumerate(cards)]

    def with_card(self, card: Card) -> "Trick":
        return Trick(self.leader, (*self.cards, card), self.seats)

    @property
    def complete(self) -> bool:
        return len(self.cards) == self.seats

    def best_card(self, trump: Suit | None) -> Card:
        contenders = of_suit(self.cards, trump) or of_suit(self.cards, self.cards[0][0])
        return max(contenders, key=RANK.__getitem__)

    def winner(self, trump: Suit | None) -> int:
        """The seat that wins the trick, or is winning it so far."""
        return seat_after(self.leader, self.cards.index(self.best_card(trump)), self.seats)


class Duty(NamedTuple):
    """A rule that narrows the choice to `cards`."""

    cards: Hand
    reason: Reason
    about: Card | Suit


def duties(
    ruleset: Ruleset, hand: Hand, trick: Trick, trump: Suit, trump_played: bool
) -> list[Duty]:
    """The rules that bind this hand now, each narrower than the one before."""
    if not trick.cards:
        plain = tuple([card for card in hand if card[0] != trump])
        barred = ruleset.duties.break_trump and not trump_played and plain
        return [Duty(plain, Reason.TRUMP_UNBROKEN, trump)] if barred else []

    led = trick.cards[0][0]
    if following := of_suit(hand, led):
        duty = Duty(following, Reason.MUST_FOLLOW, led)
    elif ruleset.duties.must_trump and (trumps := of_suit(hand, trump)):
        duty = Duty(trumps, Reason.MUST_TRUMP, trump)
    else:
        return []

    if ruleset.duties.must_beat:
        best = trick.best_card(trump)
        if higher := tuple([c for c in of_suit(duty.cards, best[0]) if RANK[c] > RANK[best]]):
            return [duty, Duty(higher, Reason.MUST_BEAT, best)]
    return [duty]


def legal_cards(
    ruleset: Ruleset, hand: Hand, trick: Trick, trump: Suit, trump_played: bool
) -> Hand:
    binding = duties(ruleset, hand, trick, trump, trump_played)
    return binding[-1].cards if binding else hand
