"""What the chooser of a card knows of the trick, the hands and the bids."""

from tables.certainty.knowledge import (
    ABOVE,
    BIT,
    CARD,
    WHOLE_DECK,
    WHOLE_SUIT,
    Cards,
    bits_of,
    downwards,
    knowledge_of,
)
from tables.perspective import Perspective
from tables.rules.bidding import binding_bids
from tables.rules.cards import RANK, Card, Hand, Suit, of_suit
from tables.rules.scoring import safe_tricks, side_tricks

# A card with more above it than this is not worth protecting.
_MOST_ABOVE_AN_HONOUR = 2


def named(cards: Cards) -> Hand:
    return tuple([CARD[card] for card in downwards(cards)])


class Turn:
    def __init__(self, view: Perspective) -> None:
        self.view, self.known = view, knowledge_of(view)
        self.seat, self.trump = self.known.to_act, view.trump or ""
        self.hand = view.hand if self.seat == view.seat else view.open_hand
        side = view.ruleset.side_of(self.seat)
        self.partner = next((seat for seat in side if seat != self.seat), None)
        self.rivals = [seat for seat in range(view.ruleset.seats) if seat not in side]
        self.later = self.known.yet_to_play()
        self.later_rivals = [seat for seat in self.later if seat in self.rivals]
        self.winner = self.known.winner if view.trick.cards else None
        self.best = CARD.get(self.known.best, "")
        self.plays_both_hands = view.open_seat is not None and view.seat == view.declarer
        self.bids = binding_bids(view.ruleset, view.calls, view.declarer, view.contract)
        played = [card for trick in (*view.tricks, view.trick) for card in trick.cards]
        own = {*view.hand, *view.buried, *self.hand, *view.open_hand * self.plays_both_hands}
        # Neither played nor the chooser's to play. A defender counts the buried cards among them.
        self.unplayed = WHOLE_DECK & ~bits_of(played) & ~bits_of(own)

    def tricks_of(self, seat: int) -> int:
        return side_tricks(self.view.ruleset, self.view.taken, seat)

    def safe_tricks_of(self, seat: int) -> range:
        bid = self.bids[seat]
        return range(0) if bid is None else safe_tricks(self.view.ruleset, bid)

    def is_full(self, seat: int) -> bool:
        """Whether its bid is made, and one more trick would fail it."""
        return self.tricks_of(seat) in self.safe_tricks_of(seat)[-1:]

    def may_overshoot(self) -> bool:
        """Whether the seat's bid still stands, and enough tricks remain to take too many."""
        tricks, safe = self.tricks_of(self.seat), self.safe_tricks_of(self.seat)
        return tricks < safe.stop <= tricks + len(self.hand)

    def has_enough(self) -> bool:
        return self.may_overshoot() and self.tricks_of(self.seat) in self.safe_tricks_of(self.seat)

    def takes_the_lead(self, card: Card) -> bool:
        return self.known.takes_the_lead(BIT[card])

    def may_beat(self, card: Card) -> list[int]:
        """The seats that could take the trick from a card that takes the lead."""
        return [seat for seat in self.later if self.known.could_beat(seat, BIT[card])]

    def threats(self, card: Card) -> list[int]:
        return [seat for seat in self.may_beat(card) if seat in self.rivals]

    def out(self, suit: Suit | None, *seats: int) -> Cards:
        """The cards of the suit that these seats may hold, or else any other seat."""
        cards = 0
        for seat, possible in enumerate(self.known.possible):
            if seat in seats if seats else seat != self.seat:
                cards |= possible
        return cards & WHOLE_SUIT.get(suit or "", 0)

    def above(self, card: Card, *seats: int) -> Cards:
        return self.out(card[0], *seats) & ABOVE[BIT[card]]

    def led(self, card: Card) -> Suit:
        """The trick's suit, were this card played."""
        return (*self.view.trick.cards, card)[0][0]

    def ruffers(self, suit: Suit, seats: list[int]) -> list[int]:
        """Those of the seats that are known to lack this suit, and may hold a trump."""
        return [seat for seat in seats if not self.out(suit, seat) and self.out(self.trump, seat)]

    def are_alike(self, card: Card, other: Card) -> bool:
        """Whether they are of one suit, and no card that still matters lies between them."""
        between = (ABOVE[BIT[card]] ^ ABOVE[BIT[other]]) & (self.out(card[0]) | self.known.best)
        return card[0] == other[0] and not between

    def is_lowest(self, card: Card) -> bool:
        """Among the legal cards of its suit, or as good as that."""
        return self.are_alike(card, of_suit(self.view.legal, card[0])[-1])

    def guarded_honour(self, suit: Suit) -> Card | None:
        """The hand's best of a suit, if it has enough small cards to outlast the few above it."""
        held = of_suit(self.hand, suit)
        higher = self.above(held[0], *self.rivals).bit_count() if held else 0
        guarded = 0 < higher <= _MOST_ABOVE_AN_HONOUR and higher < len(held)
        return held[0] if guarded and not self.are_alike(held[0], held[1]) else None

    def needs_every_guard(self, suit: Suit) -> Card | None:
        honour, guards = self.guarded_honour(suit), len(of_suit(self.hand, suit)) - 1
        return honour if honour and self.above(honour, *self.rivals).bit_count() == guards else None

    def best_besides(self, card: Card) -> Card:
        """The card left in the hand that has the fewest above it."""
        rest = (each for each in self.hand if each != card)
        return min(rest, key=lambda each: (self.above(each).bit_count(), -RANK[each]))
