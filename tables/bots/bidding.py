"""What to bid, given what the hand is worth and how the match stands."""

from math import floor
from typing import NamedTuple

from tables.rules.bidding import Calls, highest_call
from tables.rules.cards import SEATS
from tables.rules.ruleset import Ruleset


class Style(NamedTuple):
    """Fitted, and measured in tricks."""

    # The least that the estimate must exceed a bid by, to make that bid at all.
    margin: float
    # How far under the estimate to jump, and how much less for each seat yet to speak.
    reserve: float
    pressure: float
    # What is taken off the estimate once a rival has shown a good hand.
    respect: float
    # How much of the margin to give up for each trick that declaring gains over defending.
    greed: float
    # How much to add to the estimate for every 100 points behind, as the match nears its end.
    chase: float
    # How much of the margin to give up when the highest bidder leads the match.
    spite: float


def choose_bid(
    style: Style,
    ruleset: Ruleset,
    calls: Calls,
    declaring: float,
    defending: float,
    behind: float,
    leader_bids: bool,
) -> int | None:
    """A bid that would declare, or None to stay out. `behind` is from `deficit`."""
    highest = highest_call(calls)
    needed = highest[1] + 1 if highest else ruleset.bidding.lowest_bid
    waiting = max(0, SEATS - 1 - len(calls))
    tricks = declaring + style.chase * behind - (style.respect if needed > 5 else 0.0)
    jump = min(
        floor(tricks - style.reserve + style.pressure * waiting), ruleset.bidding.highest_bid
    )

    if ruleset.bidding.auction and not highest and not waiting:
        # The dealer declares anyway, and a pass is the lower contract.
        return jump if jump >= needed else None
    margin = style.margin - style.greed * (declaring - defending - 2) - style.spite * leader_bids
    if needed > ruleset.bidding.highest_bid or tricks - needed < margin:
        return None
    # Without an auction a higher bid pays no more: it only shuts out the seats to come.
    return max(needed, jump) if ruleset.bidding.auction or waiting else needed


def deficit(ruleset: Ruleset, length: int, totals: tuple[int, ...], deals: int, seat: int) -> float:
    """Hundreds of points behind the best rival, up to 1 either way, faded early in the match."""
    rival = max(totals[:seat] + totals[seat + 1 :])
    # A strong hand makes about 50 points.
    to_go = (length - max(totals)) / 50 if ruleset.length_option == "target" else length - deals
    urgency: float = max(to_go, 1.0) ** -0.5
    return min(max((rival - totals[seat]) / 100 * urgency, -1.0), 1.0)
