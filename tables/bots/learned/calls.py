"""What to bid, from a hand's chance of making each bid and how the match stands."""

from typing import NamedTuple

import numpy as np

from tables.bots.holdings import WHOLE_SUIT
from tables.bots.learned.masks import SIZE, Array, stacked
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import score

# The least chance of making a bid at which it is thought of, and that for outbidding a partner.
LONG_SHOT, OVER_PARTNER = 0.2, 0.7
# With this chance, a slam that wins the match is always bid. Training meets too few to learn it.
SLAM = 0.6
# In bid tricks: how far apart one deal moves two totals, and how far it takes the leader.
SWING, PACE = 6.0, 3.0
# What a bid trick's points count for beside the chance of winning the match.
POINTS = 0.005


class Auction(NamedTuple):
    ruleset: Ruleset
    # By bid: the chance of making it with the best trump.
    chances: Array
    hand: Array
    # By seat: its latest bid or 0, whether it has passed, and its total.
    bids: Array
    passed: Array
    totals: Array
    # The seat that declares if all pass.
    forced: Array
    # Counting this one.
    deals_left: Array


def deals_left(ruleset: Ruleset, length: int, totals: tuple[int, ...], played: int) -> float:
    if ruleset.length_option == "deals":
        return max(length - played, 1)
    return max((length - max(totals)) / (PACE * ruleset.scoring.points_per_bid_trick), 1)


def call_options(auction: Auction) -> Array:
    """A row for each deal: whether each bid is worth a thought. The first is the pass."""
    ruleset, highest = auction.ruleset, auction.bids.max(axis=0)
    partner_holds = (auction.bids.argmax(axis=0) % len(ruleset.sides) == 0) & (highest > 0)
    bids = np.arange(len(auction.chances))[:, None]
    options: Array = auction.chances >= np.where(partner_holds, OVER_PARTNER, LONG_SHOT)
    options &= (bids > highest) & (bids >= ruleset.bidding.lowest_bid)
    options[0] = True
    if ruleset.slam_wins:
        slam = (options[-1] & (auction.chances[-1] >= SLAM)) | _has_no_loser(auction)
        options = np.where(slam, bids == ruleset.hand_size, options)
    return options.T


def _has_no_loser(auction: Auction) -> Array:
    """Every suit runs down from its ace, and no kitty will spoil that."""
    gaps = (auction.hand + (auction.hand & -auction.hand)) & WHOLE_SUIT
    return np.asarray(~gaps.any(axis=0) & (auction.ruleset.kitty_size == 0))


def call_traits(auction: Auction, deal: Array, bid: Array) -> Array:
    """A column for each of these bids, where 0 is a pass."""
    ruleset, chances = auction.ruleset, auction.chances[:, deal]
    lowest, scoring = ruleset.bidding.lowest_bid, ruleset.scoring
    bids, hand, totals = auction.bids[:, deal], auction.hand[:, deal], auction.totals[:, deal]
    highest, tricks, each = bids.max(axis=0), chances[1:].sum(axis=0), np.arange(len(deal))
    needed, bidding = np.maximum(highest + 1, lowest), bid > 0
    seats, left = np.arange(ruleset.seats)[:, None], auction.deals_left[deal]
    spread = SWING * scoring.points_per_bid_trick * np.sqrt(left)
    leads = np.clip((totals[0] - totals[1 : len(ruleset.sides)]) / spread, -3, 3)
    traits = [
        bidding,
        bid == needed,
        bidding * (bid - needed),
        bidding * (tricks - bid),
        bidding * (2 * chances[bid, each] - 1),
        (bid == ruleset.hand_size) & ruleset.slam_wins,
        chances[np.minimum(needed, ruleset.hand_size), each],
        tricks,
        needed,
        *(SIZE[hand & 1 << rank].sum(axis=0) for rank in (12, 11, 10)),
        SIZE[hand].min(axis=0),
        SIZE[hand].max(axis=0),
        np.maximum(bids - lowest + 1, 0),
        bids > 0,
        ((bids == highest) & (highest > 0))[1:],
        auction.passed[1:, deal],
        (auction.forced[deal] == seats) & (highest == 0),
        leads,
        leads.min(axis=0),
        1 / left,
        lowest,
        scoring.points_per_bid_trick > scoring.points_per_extra_trick,
        scoring.defenders_need,
    ]
    return stacked(traits, len(deal))


def bid_worths(ruleset: Ruleset, chances: Array, lead: float, left: float) -> Array:
    """Without an auction: the worth of each bid, to a seat `lead` points over its best rival."""
    unit, bids = ruleset.scoring.points_per_bid_trick, range(len(chances))
    made = np.array([[score(ruleset, bid, bid, None)] for bid in bids])

    def worth(points: Array) -> Array:
        # The rival is likely to score as well.
        ahead = (lead + points) / unit - PACE
        winning: Array = 1 / (1 + np.exp(-2 * ahead / (SWING * (left - 0.5) ** 0.5)))
        return winning + POINTS * points / unit

    worths = chances * worth(made) + (1 - chances) * worth(-made)
    return np.where(chances >= np.minimum(LONG_SHOT, chances.max(axis=0)), worths, -np.inf)
