"""Who bids, what they may bid, and who declares."""

from typing import NamedTuple, TypeAlias

from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.notation import PASS, Move, bid_of
from tables.rules.ruleset import Ruleset


class Call(NamedTuple):
    seat: int
    bid: int | None  # None is a pass.


Calls: TypeAlias = tuple[Call, ...]


def highest_call(calls: Calls) -> tuple[int, int] | None:
    """The seat and size of the highest bid so far. Among equal bids the earliest stands."""
    bids = [(seat, bid) for seat, bid in calls if bid is not None]
    return max(bids, key=lambda call: call[1], default=None)


def allowed_bids(ruleset: Ruleset, calls: Calls) -> range:
    rules = ruleset.bidding
    highest = highest_call(calls) if rules.auction else None
    return range(highest[1] + 1 if highest else rules.lowest_bid, rules.highest_bid + 1)


def legal_calls(ruleset: Ruleset, calls: Calls) -> tuple[Move, ...]:
    bids = tuple(map(str, allowed_bids(ruleset, calls)))
    return (PASS, *bids) if ruleset.bidding.auction else bids


def check_call(ruleset: Ruleset, calls: Calls, move: Move) -> int | None:
    """The bid that `move` makes, or None for a pass. Raises IllegalMoveError."""
    if move == PASS:
        if not ruleset.bidding.auction:
            raise IllegalMoveError(Reason.NO_PASSING)
        return None
    bid, allowed = bid_of(move), allowed_bids(ruleset, calls)
    if bid is None:
        raise IllegalMoveError(Reason.BID_EXPECTED)
    if bid < allowed[0]:
        raise IllegalMoveError(Reason.BID_TOO_LOW, str(allowed[0]))
    if bid > allowed[-1]:
        raise IllegalMoveError(Reason.BID_TOO_HIGH, str(allowed[-1]))
    return bid


def next_bidder(ruleset: Ruleset, calls: Calls) -> int | None:
    """Who speaks after the last of `calls`, or None when the bidding is over."""
    if ruleset.bidding.auction:
        finished = {seat for seat, bid in calls if bid is None}
        highest = highest_call(calls)
        if highest and (len(finished) == ruleset.seats - 1 or not allowed_bids(ruleset, calls)):
            return None
    else:
        finished = {call.seat for call in calls}
    following = (ruleset.seat_after(calls[-1].seat, steps) for steps in range(1, ruleset.seats))
    return next((seat for seat in following if seat not in finished), None)


def declaration(ruleset: Ruleset, dealer: int, calls: Calls) -> tuple[int, int]:
    """The declarer and the contract, once the bidding is over."""
    forced = dealer if ruleset.bidding.all_pass == "dealer" else ruleset.seat_after(dealer)
    return highest_call(calls) or (forced, ruleset.bidding.forced_contract)


def binding_bids(
    ruleset: Ruleset, calls: Calls, declarer: int | None, contract: int | None
) -> tuple[int | None, ...]:
    """The bid that each seat's side is scored against; None for one that only defends."""
    binding = [(declarer, contract)] if ruleset.bidding.auction else calls
    sides = map(ruleset.side_of, range(ruleset.seats))
    held = ([bid for seat, bid in binding if seat in side and bid is not None] for side in sides)
    return tuple(sum(bids) if bids else None for bids in held)
