"""What a seat is playing for, and whether a card makes sure of it."""

from typing import NamedTuple

from tables.bots.reasons.turn import Turn
from tables.bots.reasons.why import Explanation, Fact, Why
from tables.certainty.search import Verdict, card_verdicts
from tables.rules.cards import Card

# With more tricks left, a search costs as much and hardly ever succeeds.
MOST_TRICKS_SEARCHED = 8


class Goal(NamedTuple):
    # The tricks still to take, and what to say of a card that is sure of them.
    need: int
    when_sure: Why
    fact: Explanation


def goal_of(turn: Turn) -> Goal | None:
    """The side's bid, or else a defender's escape, and then the declarer's defeat."""
    view, left, tricks = turn.view, len(turn.hand), turn.tricks_of(turn.seat)
    if (bid := turn.bids[turn.seat]) is not None:
        need, why, fact = bid - tricks, Why.SURE_OF_BID, Fact.NEED
    else:
        need, why = view.ruleset.scoring.defenders_need - tricks, Why.SURE_TO_ESCAPE
        fact = Fact.NEED_TO_ESCAPE
    if 0 < need <= left:
        return Goal(need, why, Explanation(fact, number=need, most=left))
    if bid is not None or view.declarer is None:
        return None
    theirs = (view.contract or 0) - turn.tricks_of(view.declarer)
    theirs_fact = Explanation(Fact.DECLARER_NEEDS, number=theirs, most=left, seat=view.declarer)
    return Goal(left - theirs + 1, Why.SURE_TO_DEFEAT, theirs_fact) if 0 < theirs <= left else None


def verdicts_of(turn: Turn, goal: Goal, card: Card, budget: int) -> dict[Card, Verdict]:
    """By legal card, or empty unless `card` is sure. The search knows of no trick too many."""
    if turn.may_overshoot() or len(turn.hand) > MOST_TRICKS_SEARCHED:
        return {}
    own = card_verdicts(turn.view._replace(legal=(card,)), goal.need, budget)
    return card_verdicts(turn.view, goal.need, budget) | own if own[card] else {}
