"""What can be said for a move, from its chooser's perspective alone.

The search gives no reasons, so a reason is a fact about the move and not a trace of the search.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tables.bots.reasons import calls, declaring
from tables.bots.reasons.cards import for_card
from tables.bots.reasons.facts import facts_for
from tables.bots.reasons.goals import goal_of, verdicts_of
from tables.bots.reasons.turn import Turn
from tables.bots.reasons.versus import card_versus, other_card
from tables.bots.reasons.why import Explanation, Fact, Versus, Why
from tables.certainty.search import Verdict
from tables.perspective import Perspective
from tables.rules.cards import Card
from tables.rules.notation import Move
from tables.rules.ruleset import Phase

__all__ = ["Advice", "Explanation", "Fact", "Other", "Versus", "Why", "advice_for", "reason_for"]

# More would not fit a phone, or be read before the clock runs out.
MOST_FACTS = 2
# These settle the goal with this very trick.
_SETTLING = {
    *(Why.MAKES_BID, Why.MAKES_CONTRACT, Why.REACHES_BID),
    *(Why.FIRST_TRICK, Why.ESCAPES_PENALTY, Why.DEFEATS_CONTRACT),
}


class Other(NamedTuple):
    move: Move
    versus: Explanation
    # Whether the search weighed it, which makes it the runner-up.
    weighed: bool


class Advice(NamedTuple):
    # One move, or all the cards still to be buried, since a player confirms those together.
    moves: tuple[Move, ...]
    reason: Explanation
    facts: tuple[Explanation, ...]
    other: Other | None


def reason_for(view: Perspective, move: Move) -> Explanation:
    """Raises ValueError unless `move` is legal for the viewer now."""
    return advice_for(view, (move,)).reason


def advice_for(
    view: Perspective, moves: tuple[Move, ...], weighed: Sequence[Move] = (), budget: int = 0
) -> Advice:
    """`weighed` are the search's moves, best first; `budget` is certainty's, for each legal card.

    Raises ValueError unless the moves are legal for the viewer now.
    """
    if view.to_act is None or not set(moves) <= set(view.legal):
        raise ValueError("this viewer cannot make that move")
    move = moves[0]
    if view.phase is Phase.PLAY:
        return _for_card(Turn(view), move, weighed, budget)
    if view.phase is Phase.BID:
        reason = calls.for_call(view, move)
        facts, other = calls.call_facts(view, move, reason), calls.other_call(view, move, weighed)
        versus = other and calls.call_versus(view, move, other)
    elif view.phase is Phase.TRUMP:
        reason, facts = declaring.for_trump(view, move), declaring.trump_facts(view, move)
        other = declaring.other_trump(view, move, weighed)
        versus = other and declaring.trump_versus(view, move, other)
    else:
        reason = declaring.for_burial(view, moves)
        facts = declaring.burial_facts(view, moves, reason)
        other = declaring.other_burial(view, moves, weighed)
        versus = other and declaring.burial_versus(view, moves, other)
    against = Other(other, versus, other in weighed) if other and versus else None
    return Advice(moves, reason, tuple(facts), against)


def _for_card(turn: Turn, card: Card, weighed: Sequence[Card], budget: int) -> Advice:
    reason, goal = for_card(turn, card), goal_of(turn)
    facts, other = list(facts_for(turn, card, reason)), other_card(turn, card, weighed)
    versus = other and card_versus(turn, card, other, other in weighed)
    if goal:
        verdicts = verdicts_of(turn, goal, card, budget)
        sure = verdicts.get(card)
        decisive = sure and Verdict.NO in verdicts.values()
        if decisive and other and verdicts[other] is not Verdict.UNKNOWN:
            versus = Explanation(Versus.ALSO_SURE if verdicts[other] else Versus.NOT_SURE)
        if reason.why not in _SETTLING:
            safe = sure and not decisive and goal.when_sure is Why.SURE_OF_BID
            facts.append(Explanation(Fact.BID_IS_SAFE) if safe else goal.fact)
            if decisive:
                reason, facts = Explanation(goal.when_sure), [reason, *facts]
    against = Other(other, versus, other in weighed) if other and versus else None
    return Advice((card,), reason, tuple(facts[:MOST_FACTS]), against)
