"""Reasons for a bid, a pass, a trump and a buried card."""

from tables.bots.reasons.why import Explanation, Why
from tables.bots.steady import expected_tricks
from tables.perspective import Perspective
from tables.rules.bidding import declaration, highest_call
from tables.rules.cards import RANK, SUITS, Card, Hand, Suit, of_suit
from tables.rules.notation import PASS, Move
from tables.rules.scoring import safe_tricks, score


def for_call(view: Perspective, seat: int, move: Move) -> Explanation:
    ruleset, side = view.ruleset, view.ruleset.side_of(seat)
    trumps = ruleset.fixed_trump or [suit for suit in SUITS if of_suit(view.hand, suit)]
    tricks = {suit: expected_tricks(ruleset, view.hand, suit) for suit in trumps}
    suit = max(tricks, key=tricks.__getitem__)
    worth = round(tricks[suit])
    lead = view.totals[seat] - max(t for who, t in enumerate(view.totals) if who not in side)
    if move == PASS:
        return _for_pass(view, seat, worth, lead)
    bid = int(move)
    if not ruleset.has_declarer:
        return _for_own_bid(view, bid, worth)
    if not ruleset.bidding.auction and bid == ruleset.bidding.lowest_bid:
        return Explanation(Why.BID_ONE)
    if ruleset.slam_wins and bid == ruleset.hand_size:
        return Explanation(Why.BID_SLAM)
    if bid <= worth:
        return Explanation(Why.SIDE_WORTH if len(side) > 1 else Why.HAND_WORTH, suit, worth)
    if bid == worth + 1 and ruleset.bidding.auction and str(bid - 1) not in view.legal:
        return Explanation(Why.BID_LOWEST, suit, worth)
    return Explanation(Why.BID_TO_CATCH_UP if lead < 0 else Why.BID_BOLDLY, suit, worth)


def _for_pass(view: Perspective, seat: int, worth: int, lead: int) -> Explanation:
    ruleset, highest = view.ruleset, highest_call(view.calls)
    if highest is None and len(view.calls) == ruleset.seats - 1:
        forced, contract = declaration(ruleset, view.dealer, view.calls)
        why = Why.PASS_AS_DEALER if forced == seat else Why.PASS_TO_FIRST
        return Explanation(why, number=contract)
    if highest and highest[0] in ruleset.side_of(seat):
        return Explanation(Why.PASS_FOR_PARTNER)
    needed = min(int(call) for call in view.legal if call != PASS)
    if worth < needed:
        return Explanation(Why.PASS_WEAK, number=worth)
    why = Why.PASS_AHEAD if lead > 0 else Why.PASS_RISK
    return Explanation(why, number=-score(ruleset, needed, tricks=0, contract=needed))


def _for_own_bid(view: Perspective, bid: int, worth: int) -> Explanation:
    """Where nobody declares, a bid wins nothing but its points."""
    if bid == 0 and (points := view.ruleset.scoring.zero_bid_points):
        return Explanation(Why.BID_ZERO, number=points)
    safe = safe_tricks(view.ruleset, bid)
    why = Why.BID_AT_LEAST if view.ruleset.hand_size in safe else Why.BID_RANGE
    return Explanation(why, number=worth, fewest=safe[0], most=safe[-1])


def for_trump(view: Perspective, suit: Suit) -> Explanation:
    length = len(of_suit(view.hand, suit))
    if all(len(of_suit(view.hand, other)) < length for other in SUITS if other != suit):
        return Explanation(Why.LONGEST_SUIT, suit)
    return Explanation(Why.TRUMP_WORTH, suit, round(expected_tricks(view.ruleset, view.hand, suit)))


def for_burial(view: Perspective, card: Card, others: Hand) -> Why:
    buried = (card, *others)
    kept = [each for each in view.hand if each not in buried]
    emptied = any(each[0] != view.trump and not of_suit(kept, each[0]) for each in buried)
    if others and emptied and of_suit(kept, view.trump):
        return Why.BURY_A_SUIT
    if others and all(RANK[low] < RANK[high] for low in buried for high in of_suit(kept, low[0])):
        return Why.BURY_THE_LOWEST
    return _for_one_buried(view, card)


def _for_one_buried(view: Perspective, card: Card) -> Why:
    held, to_bury = of_suit(view.hand, card[0]), view.ruleset.kitty_size - view.buried_count
    if card[0] != view.trump and of_suit(view.hand, view.trump):
        # A kitty that is still to come may refill the suit.
        if len(held) == 1 and view.kitty:
            return Why.BURY_LAST
        if len(held) <= to_bury + 1:
            return Why.BURY_SHORT
    return Why.BURY_LOW if card == held[-1] != held[0] else Why.BURY_UNSEEN
