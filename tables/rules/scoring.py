"""What a finished deal is worth."""

from typing import NamedTuple

from tables.rules.cards import Suit
from tables.rules.ruleset import Ruleset


class DealResult(NamedTuple):
    declarer: int
    contract: int
    trump: Suit
    # The bid that each seat was scored against; None for a seat that only defended.
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    scores: tuple[int, ...]


def score(ruleset: Ruleset, bid: int | None, tricks: int, contract: int) -> int:
    """One seat's points for `tricks`, against its own bid or (None) as a defender."""
    if bid is None:
        if tricks == 0:
            return -ruleset.points_per_bid_trick * contract
        return ruleset.points_per_extra_trick * tricks
    if tricks < bid:
        return -ruleset.points_per_bid_trick * bid
    return ruleset.points_per_bid_trick * bid + ruleset.points_per_extra_trick * (tricks - bid)
