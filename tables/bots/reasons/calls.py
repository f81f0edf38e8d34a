"""Reasons for a bid or a pass, each with the chance of the bid in question."""

from collections.abc import Sequence

from tables.bots.reasons.chances import chance_of, percent
from tables.bots.reasons.why import Explanation, Fact, Versus, Why
from tables.bots.steady import expected_tricks
from tables.perspective import Perspective
from tables.rules.bidding import Call, allowed_bids, declaration, highest_call, next_bidder
from tables.rules.cards import SUITS, Suit, of_suit
from tables.rules.notation import PASS, Move
from tables.rules.scoring import safe_tricks, score

# Where everyone bids, a lower bid is nearly always outbid.
_LEAST_FOR_TRUMP = 4


def for_call(view: Perspective, move: Move) -> Explanation:
    ruleset, (suit, worth) = view.ruleset, _best_trump(view)
    if move == PASS:
        return _for_pass(view, worth)
    bid = int(move)
    if not ruleset.has_declarer:
        return _for_own_bid(view, bid, worth)
    if not ruleset.bidding.auction and bid == ruleset.bidding.lowest_bid:
        return Explanation(Why.BID_ONE)
    if not _is_on_top(view, bid):
        return Explanation(Why.BID_NEEDLESS)
    if ruleset.slam_wins and bid == ruleset.hand_size:
        why = Why.BID_SLAM
    elif bid > worth + 1:
        why = Why.BID_TO_CATCH_UP if _lead(view) < 0 else Why.BID_BOLDLY
    elif not ruleset.bidding.auction:
        why = Why.BID_TO_DECLARE
    else:
        why = Why.SIDE_WORTH if ruleset.seats_per_side > 1 else Why.HAND_WORTH
    return Explanation(why, suit, worth)


def call_facts(view: Perspective, move: Move, reason: Explanation) -> list[Explanation]:
    if move == PASS:
        chance = _with_chance(Fact.CHANCE_OF_NEEDED, view, _needed(view))
        could_have_bid = reason.why in (Why.PASS_RISK, Why.PASS_AHEAD)
        return [chance, Explanation(Fact.DEFENDERS_SCORE)] if could_have_bid else [chance]
    bid, chance = int(move), _with_chance(Fact.CHANCE, view, int(move))
    if view.ruleset.bidding.auction and reason.number < bid == _needed(view):
        return [chance, Explanation(Fact.LOWEST_BID)]
    if not _pays_the_same(view):
        return [chance, Explanation(Fact.STAKE, number=_cost(view, bid))] if bid else [chance]
    modest = bid < reason.number
    return [chance, Explanation(Fact.SAME_PAY)] if modest else [chance]


def other_call(view: Perspective, move: Move, weighed: Sequence[Move]) -> Move | None:
    """Where everyone bids, a bid that differs from 1 only in its risk is no real alternative."""
    ruleset, worth = view.ruleset, _best_trump(view)[1]
    rest = sorted(view.legal, key=lambda call: abs(int(call) - worth) if call != PASS else 1)
    others = [call for call in (*weighed, *rest) if call != move]
    if ruleset.has_declarer and not ruleset.bidding.auction:
        real = (
            c
            for c in others
            if c == "1" or (_is_on_top(view, int(c)) and int(c) >= max(worth - 2, _LEAST_FOR_TRUMP))
        )
        return next(real, others[0])
    return next(iter(others), None)


def call_versus(view: Perspective, move: Move, other: Move) -> Explanation:
    if other == PASS:
        if highest := highest_call(view.calls):
            return Explanation(Versus.LEAVES_CONTRACT, seat=highest[0], bid=highest[1])
        if _speaks_last(view):
            seat, contract = declaration(view.ruleset, view.dealer, view.calls)
            kind = Versus.FORCED_ON_YOU if seat == view.seat else Versus.LEAVES_CONTRACT
            return Explanation(kind, seat=seat, bid=contract)
        return Explanation(Versus.LEAVES_AUCTION)
    bid = int(other)
    if move == PASS:
        if bid == _needed(view):
            return Explanation(Versus.COST, number=_cost(view, bid))
        kind = Versus.CHANCE_AND_COST
    elif not _pays_the_same(view):
        kind = Versus.CHANCE_FOR_POINTS
    elif (on_top := _is_on_top(view, bid)) != _is_on_top(view, int(move)):
        kind = Versus.CHANCE_FOR_TRUMP if on_top else Versus.CHANCE_NO_TRUMP
    elif view.ruleset.slam_wins and view.ruleset.hand_size in (bid, int(move)):
        kind = Versus.CHANCE_AND_COST
    elif bid < int(move) and on_top and _may_be_outbid(view, bid):
        kind = Versus.CHANCE_OUTBID
    else:
        kind = Versus.CHANCE_SAME_PAY
    return _with_chance(kind, view, bid)


def _for_pass(view: Perspective, worth: int) -> Explanation:
    ruleset, highest, needed = view.ruleset, highest_call(view.calls), _needed(view)
    if highest is None and _speaks_last(view):
        forced, contract = declaration(ruleset, view.dealer, view.calls)
        why = Why.PASS_AS_DEALER if forced == view.seat else Why.PASS_TO_FIRST
        return Explanation(why, number=contract)
    if highest and highest[0] in ruleset.side_of(view.seat or 0):
        return Explanation(Why.PASS_FOR_PARTNER, bid=highest[1])
    if worth < needed:
        return Explanation(Why.PASS_WEAK, number=worth, bid=needed)
    why = Why.PASS_AHEAD if _lead(view) > 0 else Why.PASS_RISK
    return Explanation(why, number=worth, bid=needed)


def _for_own_bid(view: Perspective, bid: int, worth: int) -> Explanation:
    """Where nobody declares, a bid wins nothing but its points."""
    if bid == 0 and (points := view.ruleset.scoring.zero_bid_points):
        return Explanation(Why.BID_ZERO, number=points)
    safe = safe_tricks(view.ruleset, bid)
    why = Why.BID_AT_LEAST if view.ruleset.hand_size in safe else Why.BID_RANGE
    return Explanation(why, number=worth, fewest=safe[0], most=safe[-1])


def _with_chance(kind: Fact | Versus, view: Perspective, bid: int) -> Explanation:
    return Explanation(kind, number=_cost(view, bid), bid=bid, chance=percent(chance_of(view, bid)))


def _best_trump(view: Perspective) -> tuple[Suit, int]:
    trumps = view.ruleset.fixed_trump or [suit for suit in SUITS if of_suit(view.hand, suit)]
    tricks = {suit: expected_tricks(view.ruleset, view.hand, suit) for suit in trumps}
    suit = max(tricks, key=tricks.__getitem__)
    return suit, round(tricks[suit])


def _needed(view: Perspective) -> int:
    return allowed_bids(view.ruleset, view.calls)[0]


def _cost(view: Perspective, bid: int) -> int:
    """Of failing it, which is also what making it exactly pays."""
    return score(view.ruleset, bid, bid, bid)


def _pays_the_same(view: Perspective) -> bool:
    scoring = view.ruleset.scoring
    return scoring.points_per_bid_trick == scoring.points_per_extra_trick


def _is_on_top(view: Perspective, bid: int) -> bool:
    return bid > (highest_call(view.calls) or (0, 1))[1]


def _may_be_outbid(view: Perspective, bid: int) -> bool:
    return next_bidder(view.ruleset, (*view.calls, Call(view.seat or 0, bid))) is not None


def _speaks_last(view: Perspective) -> bool:
    return len(view.calls) == view.ruleset.seats - 1


def _lead(view: Perspective) -> int:
    side = view.ruleset.side_of(view.seat or 0)
    rivals = (total for seat, total in enumerate(view.totals) if seat not in side)
    return view.totals[side[0]] - max(rivals)
