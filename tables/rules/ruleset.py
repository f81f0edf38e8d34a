"""Everything in which the two games differ."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, eq=False)
class Ruleset:
    key: str
    # In an auction bids rise and players pass, and only the declarer is held to a bid.
    # Without one, everyone bids once and is held to it.
    auction: bool
    lowest_bid: int
    highest_bid: int
    # What the dealer must make when everyone passes.
    forced_contract: int
    # Beat when able, trump when void, and lead no trump until one has been played.
    strict_play: bool
    points_per_bid_trick: int
    points_per_extra_trick: int
    # A match's `length` is a total to reach or a number of deals; this is the option's name.
    length_option: Literal["target", "deals"]
    default_length: int
    longest_length: int
    clockwise: bool

    def __reduce__(self) -> str:
        """Rulesets are compared by identity, so another process must use its own of this name."""
        return self.key.upper()


CLASSIC = Ruleset(
    key="classic",
    auction=False,
    lowest_bid=1,
    highest_bid=13,
    forced_contract=0,
    strict_play=False,
    points_per_bid_trick=10,
    points_per_extra_trick=10,
    length_option="target",
    default_length=101,
    longest_length=1001,
    clockwise=True,
)

IHALELI = Ruleset(
    key="ihaleli",
    auction=True,
    lowest_bid=5,
    highest_bid=13,
    forced_contract=4,
    strict_play=True,
    points_per_bid_trick=10,
    points_per_extra_trick=1,
    length_option="deals",
    default_length=8,
    longest_length=32,
    clockwise=False,
)

RULESETS: dict[str, Ruleset] = {ruleset.key: ruleset for ruleset in (CLASSIC, IHALELI)}
