"""Games that the site does not offer. They show that nothing assumes the shape of those it does."""

from tables.rules.ruleset import IHALELI

_BY_TRICKS = {"points_per_bid_trick": 1, "lowest_bid": 8, "forced_contract": 7, "all_pass": "first"}

THREE = IHALELI.with_rules(key="three", seats=3, hand_size=16, highest_bid=16, **_BY_TRICKS)
PAIRS = IHALELI.with_rules(
    key="pairs",
    seats_per_side=2,
    open_hand=True,
    break_trump=False,
    defenders_need=2,
    **_BY_TRICKS,
)
FIXED_TRUMP = IHALELI.with_rules(
    key="spades", auction=False, lowest_bid=0, fixed_trump="S", first_lead="first_bidder"
)
THROW_AWAYS = (THREE, PAIRS, FIXED_TRUMP)
