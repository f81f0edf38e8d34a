"""Bidding by the counts that people use."""

from collections.abc import Callable
from dataclasses import dataclass
from math import floor

from tables.bots.stalemate import stands_aside
from tables.perspective import Perspective
from tables.rules.bidding import allowed_bids, highest_call
from tables.rules.cards import SUITS, Hand, Suit, of_suit
from tables.rules.notation import PASS, Move

# In tricks: what a partner adds, what each card of a kitty does, and what naming the trump does.
PARTNER, KITTY_CARD, DECLARING = 3, 0.6, 2.5


def by_winners(hand: Hand, trump: Suit) -> float:
    """Guarded honours, and every trump after the third."""
    tricks = max(len(of_suit(hand, trump)) - 3, 0) + 0.5
    for suit in SUITS:
        ranks = _ranks(hand, suit)
        tricks += ("A" in ranks) + 0.75 * ("K" in ranks and len(ranks) > 1)
        tricks += (0.7 if suit == trump else 0.3) * ("Q" in ranks and len(ranks) > 2)
    return tricks


def by_shape(hand: Hand, trump: Suit) -> float:
    """Mostly trumps, and the short suits that they can ruff."""
    trumps = len(of_suit(hand, trump))
    ruffs = sum(max(2 - len(of_suit(hand, suit)), 0) for suit in SUITS if suit != trump)
    tops = sum({"A": 0.9, "K": 0.5}.get(card[1], 0) for card in hand)
    return 0.65 * trumps + 0.4 * min(ruffs, trumps) + tops


def by_points(hand: Hand, trump: Suit) -> float:
    """Four points for an ace, down to one for a jack."""
    points = sum("JQKA".find(card[1]) + 1 for card in hand)
    return 0.27 * points + 0.95 * (len(of_suit(hand, trump)) - 3)


def by_losers(hand: Hand, trump: Suit) -> float:
    """Each suit loses a trick for each top honour that it lacks, while it has cards to lose."""
    losers = 0.0
    for suit in SUITS:
        ranks = _ranks(hand, suit)
        losers += sum(rank not in ranks for rank in "AKQ"[: len(ranks)])
        losers += 0.5 * ("Q" in ranks and "A" not in ranks and len(ranks) > 2)
    return 0.7 * (len(hand) - losers) + 0.6 * (len(of_suit(hand, trump)) - 3)


def _ranks(hand: Hand, suit: Suit) -> list[str]:
    return [card[1] for card in of_suit(hand, suit)]


@dataclass(frozen=True)
class Bidder:
    count: Callable[[Hand, Suit], float]
    # In tricks, added to the count.
    daring: float
    # Whether it bids its whole count at once, or only as much as it must.
    jumps: bool

    def trump(self, hand: Hand) -> Suit:
        def merit(suit: Suit) -> tuple[float, int]:
            return self.count(hand, suit), sum(rank in "AKQJT" for rank in _ranks(hand, suit))

        return max(SUITS, key=merit)

    def call(self, view: Perspective) -> Move:
        ruleset, highest = view.ruleset, highest_call(view.calls)
        tricks = self.count(view.hand, ruleset.fixed_trump or self.trump(view.hand)) + self.daring
        tricks += PARTNER * (ruleset.seats_per_side - 1) + KITTY_CARD * ruleset.kitty_size
        allowed = allowed_bids(ruleset, view.calls)
        if ruleset.bidding.auction:
            partner_holds = highest and view.seat in ruleset.side_of(highest[0])
            if tricks < allowed[0] or partner_holds or stands_aside(view):
                return PASS
            tricks = tricks if self.jumps else allowed[0]
        elif ruleset.has_declarer:
            needed = max(highest[1] + 1 if highest else 0, 4)
            tricks = tricks - DECLARING if tricks < needed else tricks if self.jumps else needed
        return str(min(max(floor(tricks), allowed[0], 1), allowed[-1]))
