"""What a finished deal is worth."""

from typing import NamedTuple

from tables.rules.cards import Suit
from tables.rules.ruleset import Ruleset


class DealResult(NamedTuple):
    # Both None in a game with no declarer.
    declarer: int | None
    contract: int | None
    trump: Suit
    # By seat: the bid that its side was held to (None for a defender), its own tricks, and its
    # side's points.
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    scores: tuple[int, ...]


class Term(NamedTuple):
    points_each: int
    tricks: int


def has_upper_limits(ruleset: Ruleset) -> bool:
    """Whether some bid fails with too many tricks."""
    return bool(ruleset.scoring.over_limit or ruleset.scoring.zero_bid_points)


def safe_tricks(ruleset: Ruleset, bid: int) -> range:
    """The numbers of tricks that make a bid."""
    scoring, beyond = ruleset.scoring, ruleset.hand_size + 1
    if bid == 0 and scoring.zero_bid_points:
        return range(1)
    return range(bid, min(bid + (scoring.over_limit or beyond), beyond))


def terms(ruleset: Ruleset, bid: int | None, tricks: int, contract: int | None) -> tuple[Term, ...]:
    """What a side's score adds up from, against its own bid or (None) as a defender."""
    scoring = ruleset.scoring
    per_bid, per_extra = scoring.points_per_bid_trick, scoring.points_per_extra_trick
    if bid is None:
        if tricks < scoring.defenders_need:
            return (Term(-per_bid, contract or 0),)
        return (Term(per_extra, tricks),)
    safe = tricks in safe_tricks(ruleset, bid)
    if bid == 0 and (points := scoring.zero_bid_points):
        return (Term(points if safe else -points, 1),)
    if not safe:
        return (Term(-per_bid, bid),)
    made = Term(per_bid, bid)
    return (made, Term(per_extra, tricks - bid)) if tricks > bid else (made,)


def score(ruleset: Ruleset, bid: int | None, tricks: int, contract: int | None) -> int:
    return sum(term.points_each * term.tricks for term in terms(ruleset, bid, tricks, contract))


def side_tricks(ruleset: Ruleset, taken: tuple[int, ...], seat: int) -> int:
    """The tricks of a seat and its partners."""
    return sum(taken[partner] for partner in ruleset.side_of(seat))


def terms_of(ruleset: Ruleset, result: DealResult, seat: int) -> tuple[Term, ...]:
    tricks = side_tricks(ruleset, result.tricks, seat)
    return terms(ruleset, result.bids[seat], tricks, result.contract)
