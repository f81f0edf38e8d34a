"""The move made for a player whose time has run out."""

from tables.rules.bidding import allowed_bids
from tables.rules.cards import RANK, SUITS, Card, Hand, Suit, of_suit
from tables.rules.deal import Deal
from tables.rules.notation import Move, bid_of
from tables.rules.ruleset import Phase


def closest_move(deal: Deal, selection: Move | None) -> Move:
    """The legal move closest to a canonical `selection`, which may be illegal or absent."""
    if deal.to_act is None:
        raise ValueError("nobody is to act")
    legal = deal.legal()
    if selection is not None and selection in legal:
        return selection
    if deal.phase is Phase.BID:
        return _closest_bid(deal, selection)
    if deal.phase is Phase.TRUMP:
        return _longest_suit(deal.hands[deal.to_act])
    return _closest_card(legal, deal.trump, selection)


def _closest_bid(deal: Deal, selection: Move | None) -> Move:
    bid = bid_of(selection) if selection else None
    if bid is None:
        # A pass where there is one, else the lowest bid but 0, which risks the most.
        return next(call for call in deal.legal() if call != "0")
    allowed = allowed_bids(deal.ruleset, deal.calls)
    return str(min(max(bid, allowed[0]), allowed[-1]))


def _longest_suit(hand: Hand) -> Suit:
    def strength(suit: Suit) -> tuple[int, int]:
        cards = of_suit(hand, suit)
        return len(cards), sum(RANK[card] for card in cards)

    return max(SUITS, key=strength)


def _closest_card(legal: Hand, trump: Suit | None, selection: Move | None) -> Card:
    if selection is not None and selection in RANK and (suited := of_suit(legal, selection[0])):
        wanted = RANK[selection]
        return min(suited, key=lambda card: (abs(RANK[card] - wanted), RANK[card]))
    return min(legal, key=lambda card: (card[0] == trump, RANK[card], "CDHS".index(card[0])))
