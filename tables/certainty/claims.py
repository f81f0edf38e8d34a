"""When a player may say "The rest are mine"."""

from functools import lru_cache

from tables.certainty.search import BUDGET, is_sure, sure_card, tricks_left
from tables.perspective import Perspective
from tables.rules.cards import Card
from tables.rules.ruleset import Phase

# A lone player's claim takes no search. A side's is not offered if it needs more than this.
CLAIM_BUDGET = 300


def may_claim(view: Perspective) -> bool:
    """On the seat's turn, if it is sure of every remaining trick and there are two or more."""
    playing = view.phase is Phase.PLAY and bool(view.legal)
    return playing and tricks_left(view) > 1 and _is_sure_of_the_rest(view, CLAIM_BUDGET)


def next_card(view: Perspective) -> Card:
    """The card that keeps a true claim. Raises ValueError if the claim was false."""
    # A later card can take longer to find than the claim did, so the budget grows.
    for budget in (CLAIM_BUDGET, 10 * CLAIM_BUDGET, BUDGET):
        if card := sure_card(view, tricks_left(view), budget):
            return card
    raise ValueError("no card makes sure of the rest")


# Every page of the player's, and the check of their claim, shares one answer for the turn.
@lru_cache(maxsize=2048)
def _is_sure_of_the_rest(view: Perspective, budget: int) -> bool:
    return bool(is_sure(view, tricks_left(view), budget))
