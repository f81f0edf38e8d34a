"""Everything in which one game differs from another."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, TypeAlias

from tables.rules.cards import HAND_SIZE, SEATS, Suit
from tables.rules.parts import Bidding, Duties, Scoring, takes_rules_by_name

LengthOption: TypeAlias = Literal["target", "deals"]


class Phase(StrEnum):
    BID = "bid"
    TRUMP = "trump"
    BURY = "bury"
    PLAY = "play"
    SCORED = "scored"


@takes_rules_by_name
@dataclass(frozen=True, slots=True, kw_only=True)
class Ruleset:
    key: str
    seats: int = SEATS
    hand_size: int = HAND_SIZE
    # Partners sit evenly apart, count their tricks together and share a score.
    seats_per_side: int = 1
    bidding: Bidding
    # None where the declarer names it.
    fixed_trump: Suit | None = None
    first_lead: Literal["declarer", "first_bidder"] = "declarer"
    # The declarer's partner shows their cards during play, and the declarer chooses them.
    open_hand: bool = False
    # The declarer takes the cards that were dealt to nobody, and buries as many: if blind, first.
    kitty_size: int = 0
    blind_bury: bool = True
    duties: Duties
    scoring: Scoring
    # A contract for every trick, made, wins the match at once.
    slam_wins: bool = False
    # If false, a lead that sides share at the end is a shared win. No record says so.
    breaks_ties: bool = True
    # A match's `length` is a total to reach or a number of deals; this is the option's name.
    length_option: LengthOption
    default_length: int
    longest_length: int
    clockwise: bool

    def with_rules(self, **rules: Any) -> "Ruleset":
        """This game under house rules. Each is named as a field of the ruleset or of a part."""
        return replace(self, **rules)

    @property
    def phases(self) -> tuple[Phase, ...]:
        """Those of a deal, in order."""
        naming = () if self.fixed_trump else (Phase.TRUMP,)
        burying = (Phase.BURY,) if self.kitty_size else ()
        return (Phase.BID, *naming, *burying, Phase.PLAY, Phase.SCORED)

    @property
    def has_declarer(self) -> bool:
        return self.bidding.auction or not self.fixed_trump

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side. A lone player is a side of one."""
        return tuple(map(self.side_of, range(self.seats // self.seats_per_side)))

    def side_of(self, seat: int) -> tuple[int, ...]:
        apart = self.seats // self.seats_per_side
        return tuple(range(seat % apart, self.seats, apart))

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.seats


CLASSIC = Ruleset(
    key="classic",
    bidding=Bidding(auction=False, lowest_bid=1, highest_bid=13),
    duties=Duties(must_beat=False, must_trump=False, break_trump=False),
    scoring=Scoring(points_per_bid_trick=10, points_per_extra_trick=10),
    length_option="target",
    default_length=101,
    longest_length=1001,
    clockwise=True,
)

IHALELI = Ruleset(
    key="ihaleli",
    bidding=Bidding(auction=True, lowest_bid=5, highest_bid=13, forced_contract=4),
    duties=Duties(must_beat=True, must_trump=True, break_trump=True),
    scoring=Scoring(points_per_bid_trick=10, points_per_extra_trick=1),
    length_option="deals",
    default_length=8,
    longest_length=32,
    clockwise=False,
)

ESLI = IHALELI.with_rules(
    key="esli",
    seats_per_side=2,
    bidding=Bidding(
        auction=True, lowest_bid=8, highest_bid=13, forced_contract=7, all_pass="first"
    ),
    open_hand=True,
    break_trump=False,
    scoring=Scoring(points_per_bid_trick=1, points_per_extra_trick=1, defenders_need=2),
    slam_wins=True,
)

KOZMACA = IHALELI.with_rules(
    key="kozmaca",
    bidding=Bidding(auction=False, lowest_bid=0, highest_bid=13),
    fixed_trump="S",
    first_lead="first_bidder",
    over_limit=3,
    zero_bid_points=50,
)

GOMMELI = IHALELI.with_rules(
    key="gommeli",
    seats=3,
    hand_size=16,
    kitty_size=4,
    bidding=Bidding(
        auction=True, lowest_bid=8, highest_bid=16, forced_contract=7, all_pass="first"
    ),
    scoring=Scoring(points_per_bid_trick=1, points_per_extra_trick=1),
    default_length=9,
)

RULESETS: dict[str, Ruleset] = {
    ruleset.key: ruleset for ruleset in (CLASSIC, IHALELI, ESLI, KOZMACA, GOMMELI)
}
