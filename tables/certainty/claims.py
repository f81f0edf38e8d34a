"""When a player may say "The rest are mine"."""

from functools import lru_cache

from tables.certainty.knowledge import BIT, beats, downwards, knowledge_of
from tables.certainty.search import BUDGET, is_sure, sure_card, tricks_left
from tables.perspective import Perspective
from tables.rules.bidding import binding_bids
from tables.rules.cards import DECK, SUITS, Card, of_suit
from tables.rules.ruleset import Phase
from tables.rules.scoring import safe_tricks, side_tricks

# A lone player's claim takes no search. A side's is not offered if it needs more than this.
CLAIM_BUDGET = 300
# With more tricks left, a search costs as much and hardly ever succeeds.
MOST_TRICKS_SEARCHED = 8

_SUIT_DOWNWARDS = {suit: of_suit(DECK, suit) for suit in SUITS}


def may_claim(view: Perspective) -> bool:
    """On the seat's turn, if two or more tricks remain, and it is sure of all and wants them."""
    playing = view.phase is Phase.PLAY and bool(view.legal) and tricks_left(view) > 1
    if not playing or _rival_has_a_winner(view):
        return False
    return _is_sure_of_the_rest(view) and not _may_want_fewer(view)


def claim_budget(view: Perspective) -> int:
    return CLAIM_BUDGET if tricks_left(view) <= MOST_TRICKS_SEARCHED else 0


def next_card(view: Perspective) -> Card:
    """The card that keeps a true claim. Raises ValueError if the claim was false."""
    # A later card can take longer to find than the claim did, so the budget grows.
    for budget in (CLAIM_BUDGET, 10 * CLAIM_BUDGET, BUDGET):
        if card := sure_card(view, tricks_left(view), budget):
            return card
    raise ValueError("no card makes sure of the rest")


def _rival_has_a_winner(view: Perspective) -> bool:
    """The best trump, or the best of a suit that this hand would have to lead.

    It settles most turns at a fraction of the cost, where every unseen card is a rival's.
    """
    game, on_table = view.ruleset, view.trick.cards
    if game.seats_per_side > 1 or game.seats * game.hand_size < len(DECK):
        return False
    gone = set(on_table).union(*[trick.cards for trick in view.tricks])
    to_lead = {card[0] for card in view.hand if not on_table or card[0] != on_table[0][0]}
    for suit in (*to_lead, view.trump or ""):
        for card in _SUIT_DOWNWARDS[suit]:
            if card in view.hand:
                break
            if card not in gone:
                return True
    return False


def _may_want_fewer(view: Perspective) -> bool:
    """Where tricks can fail a bid: to save the seat's own, or to fail someone else's."""
    ruleset, left, seat = view.ruleset, tricks_left(view), view.seat or 0
    bids = binding_bids(ruleset, view.calls, view.declarer, view.contract)

    def makes_it(who: int, more: int) -> bool:
        bid, tricks = bids[who], side_tricks(ruleset, view.taken, who) + more
        return bid is not None and tricks in safe_tricks(ruleset, bid)

    if not makes_it(seat, left) and any(makes_it(seat, more) for more in range(left)):
        return True
    if makes_it(seat, left) and not makes_it(seat, left - 1):
        return False
    rivals = [who for who in range(ruleset.seats) if who not in ruleset.side_of(seat)]
    on_the_brink = any(makes_it(who, 0) and not makes_it(who, 1) for who in rivals)
    return on_the_brink and _holds_a_loser(view, rivals)


def _holds_a_loser(view: Perspective, rivals: list[int]) -> bool:
    """Whether a card that a rival may hold, or the best on the table, beats one of the hand's."""
    known = knowledge_of(view)
    theirs = known.best
    for who in rivals:
        theirs |= known.possible[who]
    return any(beats(c, BIT[own], known.trumps) for own in view.hand for c in downwards(theirs))


# Every page of the player's, and the check of their claim, shares one answer for the turn.
@lru_cache(maxsize=2048)
def _is_sure_of_the_rest(view: Perspective) -> bool:
    return bool(is_sure(view, tricks_left(view), claim_budget(view)))
