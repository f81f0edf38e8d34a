"""What can be said for a move, from its seat's perspective alone.

The search gives no reasons, so a reason is a fact about the move and not a trace of the search.
"""

from enum import Enum, auto
from typing import NamedTuple

from tables.bots.estimate import best_trump, tricks_declaring
from tables.bots.fitted import FITTED
from tables.bots.holdings import holdings_of
from tables.perspective import Perspective
from tables.rules.bidding import highest_call
from tables.rules.cards import DECK, RANK, SEATS, SUITS, Card, Hand, Suit, of_suit
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Phase
from tables.rules.scoring import score


class Why(Enum):
    HAND_WORTH = auto()
    BID_ONE = auto()
    BID_TO_CATCH_UP = auto()
    BID_BOLDLY = auto()
    PASS_WEAK = auto()
    PASS_AS_DEALER = auto()
    PASS_AHEAD = auto()
    PASS_RISK = auto()
    LONGEST_SUIT = auto()
    TRUMP_WORTH = auto()
    ONLY_CARD = auto()
    FIRST_TRICK = auto()
    MAKES_BID = auto()
    SURE_WINNER = auto()
    TOP_TRUMP = auto()
    DRAW_TRUMPS = auto()
    TOP_CARD = auto()
    LAST_OF_SUIT = auto()
    FORCE_OUT = auto()
    SHORTEN = auto()
    KEEP_WINNER = auto()
    LEAD_LOW = auto()
    CHEAPEST_WINNER = auto()
    RUFF = auto()
    OVERRUFF = auto()
    BEAT_CHEAPLY = auto()
    PLAY_HIGH = auto()
    DUCK = auto()
    CANNOT_WIN = auto()
    DISCARD = auto()
    GIVE_UP = auto()
    KEEP_OTHERS = auto()


class Explanation(NamedTuple):
    why: Why
    suit: Suit = ""
    # Tricks or points.
    number: int = 0


def reason_for(view: Perspective, move: Move) -> Explanation:
    """Raises ValueError unless `move` is legal for the viewer now."""
    if view.seat is None or move not in view.legal:
        raise ValueError("this viewer cannot make that move")
    if view.phase is Phase.BID:
        return _for_call(view, view.seat, move)
    if view.phase is Phase.TRUMP:
        return _for_trump(view, move)
    return Explanation(_for_card(view, view.seat, move), move[0])


def _for_call(view: Perspective, seat: int, move: Move) -> Explanation:
    ruleset = view.ruleset
    best, tricks = best_trump(FITTED[ruleset.key].tricks, holdings_of(view.hand))
    suit, worth = SUITS[best], round(tricks)
    lead = view.totals[seat] - max(view.totals[:seat] + view.totals[seat + 1 :])
    if move == PASS:
        if highest_call(view.calls) is None and len(view.calls) == SEATS - 1:
            return Explanation(Why.PASS_AS_DEALER, number=ruleset.bidding.forced_contract)
        needed = min(int(call) for call in view.legal if call != PASS)
        if worth < needed:
            return Explanation(Why.PASS_WEAK, number=worth)
        why = Why.PASS_AHEAD if lead > 0 else Why.PASS_RISK
        return Explanation(why, number=-score(ruleset, needed, tricks=0, contract=needed))
    if not ruleset.bidding.auction and int(move) == ruleset.bidding.lowest_bid:
        return Explanation(Why.BID_ONE)
    if int(move) <= worth:
        return Explanation(Why.HAND_WORTH, suit, worth)
    return Explanation(Why.BID_TO_CATCH_UP if lead < 0 else Why.BID_BOLDLY, suit, worth)


def _for_trump(view: Perspective, suit: Suit) -> Explanation:
    length = len(of_suit(view.hand, suit))
    if all(len(of_suit(view.hand, other)) < length for other in SUITS if other != suit):
        return Explanation(Why.LONGEST_SUIT, suit)
    table, hand = FITTED[view.ruleset.key].tricks, holdings_of(view.hand)
    tricks = tricks_declaring(table, hand, SUITS.index(suit))
    return Explanation(Why.TRUMP_WORTH, suit, round(tricks))


def _for_card(view: Perspective, seat: int, card: Card) -> Why:
    if len(view.legal) == 1:
        return Why.ONLY_CARD
    seen = {*view.hand, *(c for trick in (*view.tricks, view.trick) for c in trick.cards)}
    unseen = tuple([c for c in DECK if c not in seen])
    if not _takes_the_lead(view, card):
        return _for_loser(view, card, unseen)
    safe_from_ruffs = card[0] == view.trump or not of_suit(unseen, view.trump)
    sure = len(view.trick.cards) == SEATS - 1 or (safe_from_ruffs and not _above(card, unseen))
    if sure and view.ruleset.bidding.auction and seat != view.declarer and not view.taken[seat]:
        return Why.FIRST_TRICK
    if sure and seat == view.declarer and view.taken[seat] + 1 == view.contract:
        return Why.MAKES_BID
    return (_for_winner if view.trick.cards else _for_lead)(view, card, unseen, sure)


def _for_lead(view: Perspective, card: Card, unseen: Hand, sure: bool) -> Why:
    if card[0] == view.trump and of_suit(unseen, view.trump):
        return Why.TOP_TRUMP if sure else Why.DRAW_TRUMPS
    if sure:
        return Why.SURE_WINNER
    higher, held = _above(card, unseen), of_suit(view.hand, card[0])
    if not higher:
        return Why.TOP_CARD if of_suit(unseen, card[0]) else Why.LAST_OF_SUIT
    if len(higher) <= 2 and any(c != card and _above(c, unseen) == higher for c in held):
        return Why.FORCE_OUT
    if not _above(held[0], unseen):
        return Why.KEEP_WINNER
    if _shortens(view, card):
        return Why.SHORTEN
    return Why.LEAD_LOW if card == held[-1] and len(held) > 1 else Why.KEEP_OTHERS


def _for_winner(view: Perspective, card: Card, unseen: Hand, sure: bool) -> Why:
    if card[0] != view.trick.cards[0][0]:
        return Why.OVERRUFF if of_suit(view.trick.cards, view.trump) else Why.RUFF
    cheapest = not any(RANK[c] < RANK[card] and _takes_the_lead(view, c) for c in view.legal)
    if sure:
        last = len(view.trick.cards) == SEATS - 1
        return Why.CHEAPEST_WINNER if cheapest and last else Why.SURE_WINNER
    if not _above(card, unseen):
        return Why.TOP_CARD
    return Why.BEAT_CHEAPLY if cheapest else Why.PLAY_HIGH


def _for_loser(view: Perspective, card: Card, unseen: Hand) -> Why:
    could_win = any(_takes_the_lead(view, c) for c in view.legal)
    held = of_suit(view.hand, card[0])
    if card[0] not in (view.trick.cards[0][0], view.trump):
        if _shortens(view, card):
            return Why.SHORTEN
        return Why.DISCARD if card == held[-1] and _above(card, unseen) else Why.GIVE_UP
    if could_win:
        return Why.DUCK if _above(card, unseen) or not of_suit(unseen, card[0]) else Why.GIVE_UP
    return Why.CANNOT_WIN if card == held[-1] else Why.GIVE_UP


def _shortens(view: Perspective, card: Card) -> bool:
    short = len(of_suit(view.hand, card[0])) <= 2 and len(view.hand) > 3
    return short and card[0] != view.trump and bool(of_suit(view.hand, view.trump))


def _takes_the_lead(view: Perspective, card: Card) -> bool:
    return view.trick.with_card(card).best_card(view.trump) == card


def _above(card: Card, cards: Hand) -> Hand:
    return tuple([c for c in of_suit(cards, card[0]) if RANK[c] > RANK[card]])
