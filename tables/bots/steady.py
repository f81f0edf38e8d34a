"""The steady bot: it bids what its hand is worth, counts cards and wins cheaply."""

from random import Random

from tables.perspective import Perspective
from tables.rules.cards import RANK, RANKS, SUITS, Card, Hand, Suit, of_suit
from tables.rules.deal import Phase
from tables.rules.notation import Move
from tables.rules.tricks import Trick


def choose(view: Perspective, rng: Random) -> Move:
    """A legal move for the viewer, whose turn it must be."""
    if view.phase is Phase.PLAY:
        return _card(view)
    trump = max(SUITS, key=lambda suit: _tricks(view.hand, suit))
    if view.phase is Phase.TRUMP:
        return trump
    tricks = int(_tricks(view.hand, trump))
    if view.ruleset.auction:
        return view.legal[1] if int(view.legal[1]) <= tricks else view.legal[0]
    return str(tricks) if all(tricks > (bid or 0) for _, bid in view.calls) else "1"


def _tricks(hand: Hand, trump: Suit) -> float:
    honours = sum({14: 1.0, 13: 0.6, 12: 0.3}.get(RANK[card], 0) for card in hand)
    return min(13, max(1, honours + len(of_suit(hand, trump)) - 2.5))


def _card(view: Perspective) -> Card:
    seen = {*view.hand, *view.trick.cards, *(c for trick in view.tricks for c in trick.cards)}
    cheapest = sorted(view.legal, key=lambda card: (card[0] == view.trump, RANK[card]))
    winners = [c for c in cheapest if Trick(0, (*view.trick.cards, c)).best_card(view.trump) == c]
    if winners and view.trick.cards:
        last = len(view.trick.cards) == 3
        if last or winners[0][0] != view.trick.cards[0][0]:
            return winners[0]
    for card in winners:
        if all(card[0] + rank in seen for rank in RANKS[: RANKS.index(card[1])]):
            return card
    return cheapest[0]
