"""What can be said for a move, from its chooser's perspective alone.

The search gives no reasons, so a reason is a fact about the move and not a trace of the search.
"""

from tables.bots.reasons.before_play import for_burial, for_call, for_trump
from tables.bots.reasons.cards import for_card
from tables.bots.reasons.why import Explanation, Why
from tables.perspective import Perspective
from tables.rules.cards import Hand
from tables.rules.notation import Move
from tables.rules.ruleset import Phase

__all__ = ["Explanation", "Why", "reason_for"]


def reason_for(view: Perspective, move: Move, also_buried: Hand = ()) -> Explanation:
    """Raises ValueError unless `move` is legal for the viewer now."""
    if view.to_act is None or move not in view.legal:
        raise ValueError("this viewer cannot make that move")
    if view.phase is Phase.BID:
        return for_call(view, view.to_act, move)
    if view.phase is Phase.TRUMP:
        return for_trump(view, move)
    if view.phase is Phase.BURY:
        return Explanation(for_burial(view, move, also_buried), move[0])
    return for_card(view, move)
