"""Who bids, what they may bid, and who declares."""

from typing import NamedTuple, TypeAlias

from tables.rules.cards import SEATS, seat_after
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
    highest = highest_call(calls) if ruleset.auction else None
    return range(highest[1] + 1 if highest else ruleset.lowest_bid, ruleset.highest_bid + 1)


def legal_calls(ruleset: Ruleset, calls: Calls) -> tuple[Move, ...]:
    bids = tuple(map(str, allowed_bids(ruleset, calls)))
    return (PASS, *bids) if ruleset.auction else bids


def check_call(ruleset: Ruleset, calls: Calls, move: Move) -> int | None:
    """The bid that `move` makes, or None for a pass. Raises IllegalMoveError."""
    if move == PASS:
        if not ruleset.auction:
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
    if ruleset.auction:
        finished = {seat for seat, bid in calls if bid is None}
        highest = highest_call(calls)
        if highest and (len(finished) == SEATS - 1 or highest[1] == ruleset.highest_bid):
            return None
    else:
        finished = {call.seat for call in calls}
    following = (seat_after(calls[-1].seat, steps) for steps in range(1, SEATS))
    return next((seat for seat in following if seat not in finished), None)


def declaration(ruleset: Ruleset, dealer: int, calls: Calls) -> tuple[int, int]:
    """The declarer and the contract, once the bidding is over."""
    return highest_call(calls) or (dealer, ruleset.forced_contract)


def binding_bids(
    ruleset: Ruleset, calls: Calls, declarer: int, contract: int
) -> tuple[int | None, ...]:
    """The bid that each seat is scored against; None for a seat that only defends."""
    bids = {declarer: contract} if ruleset.auction else dict(calls)
    return tuple(bids.get(seat) for seat in range(SEATS))
