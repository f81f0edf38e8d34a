"""The range of tricks that keeps a side safe, in games where a bid alone does not say."""

from tables.board.pieces import Pieces
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import has_upper_limits, safe_tricks


def safe_range(ruleset: Ruleset, bid: int | None) -> str:
    """For a plate, as in "3–5", "3+" or "0". A side with no `bid` defends."""
    if bid is None:
        return f"{ruleset.scoring.defenders_need}+" if ruleset.seats_per_side > 1 else ""
    if not has_upper_limits(ruleset):
        return ""
    safe = safe_tricks(ruleset, bid)
    if len(safe) == 1:
        return str(bid)
    return f"{bid}–{safe[-1]}" if ruleset.scoring.over_limit else f"{bid}+"


def bid_button(pieces: Pieces, ruleset: Ruleset, bid: int) -> str:
    """With its range under it, and what the page says while it is selected."""
    safe, points = safe_tricks(ruleset, bid), ruleset.scoring.zero_bid_points
    if bid == 0 and points:
        caption, piece = f"±{points}", "zero_means"
    elif len(safe) == 1:
        caption, piece = str(bid), "exact_bid_means"
    else:
        caption = safe_range(ruleset, bid)
        piece = "range_means" if ruleset.scoring.over_limit else "open_range_means"
    meaning = pieces.fill(piece, fewest=bid, most=safe[-1], points=points)
    return pieces.fill("ranged_bid_button", move=bid, caption=caption, meaning=meaning)
