"""Under some house rules a keen table loses points on the whole, and never reaches its target."""

from tables.perspective import Perspective
from tables.rules.ruleset import Phase

# A match is stuck once the leader has averaged under this much of a bid trick, over so many deals.
SLOWEST_PACE, PATIENCE = 0.4, 20


def stands_aside(view: Perspective) -> bool:
    """Whether a bot should pass, and leave the auctions of a stuck match to the leader."""
    ruleset, deals, best = view.ruleset, len(view.results), max(view.totals)
    return (
        view.phase is Phase.BID
        and ruleset.bidding.auction
        and ruleset.length_option == "target"
        and deals >= PATIENCE
        and best < SLOWEST_PACE * ruleset.scoring.points_per_bid_trick * deals
        and view.totals[view.to_act or 0] < best
    )
