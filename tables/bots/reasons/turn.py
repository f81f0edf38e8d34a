"""What the chooser of a card knows of the trick, the hands and the bids."""

from tables.certainty.knowledge import ABOVE, BIT, WHOLE_SUIT, Cards, knowledge_of
from tables.perspective import Perspective
from tables.rules.bidding import binding_bids
from tables.rules.cards import Card, Suit
from tables.rules.scoring import safe_tricks, side_tricks


class Turn:
    def __init__(self, view: Perspective) -> None:
        self.view, self.known = view, knowledge_of(view)
        self.seat = self.known.to_act
        self.hand = view.hand if self.seat == view.seat else view.open_hand
        side = view.ruleset.side_of(self.seat)
        self.partner = next((seat for seat in side if seat != self.seat), None)
        self.rivals = [seat for seat in range(view.ruleset.seats) if seat not in side]
        self.later = self.known.yet_to_play()
        self.winner = self.known.winner if view.trick.cards else None
        self.plays_both_hands = view.open_seat is not None and view.seat == view.declarer
        self.bids = binding_bids(view.ruleset, view.calls, view.declarer, view.contract)

    def tricks_of(self, seat: int) -> int:
        return side_tricks(self.view.ruleset, self.view.taken, seat)

    def safe_tricks_of(self, seat: int) -> range:
        bid = self.bids[seat]
        return range(0) if bid is None else safe_tricks(self.view.ruleset, bid)

    def is_full(self, seat: int) -> bool:
        """Whether its bid is made, and one more trick would fail it."""
        return self.tricks_of(seat) in self.safe_tricks_of(seat)[-1:]

    def takes_the_lead(self, card: Card) -> bool:
        return self.known.takes_the_lead(BIT[card])

    def may_beat(self, card: Card) -> list[int]:
        """The seats that could take the trick from a card that takes the lead."""
        return [seat for seat in self.later if self.known.could_beat(seat, BIT[card])]

    def out(self, suit: Suit | None, *seats: int) -> Cards:
        """The cards of the suit that these seats may hold, or else any other seat."""
        cards = 0
        for seat, possible in enumerate(self.known.possible):
            if seat in seats if seats else seat != self.seat:
                cards |= possible
        return cards & WHOLE_SUIT.get(suit or "", 0)

    def above(self, card: Card, *seats: int) -> Cards:
        return self.out(card[0], *seats) & ABOVE[BIT[card]]
