"""The card that a hint is set against, and how the two differ."""

from collections.abc import Sequence

from tables.bots.reasons.cards import for_card
from tables.bots.reasons.turn import Turn, named
from tables.bots.reasons.why import Explanation, Versus, Why
from tables.rules.cards import RANK, Card, of_suit

_COMMON_FAULTS = {Versus.LOSES_TO, Versus.LOSER_TOO, Versus.SPENDS_TRUMP}
_PLANS = {
    *(Why.EMPTY_SUIT, Why.SHORTEN, Why.FORCE_OUT, Why.DRAW_TRUMPS, Why.LONG_SUIT, Why.KEEP_WINNER),
    *(Why.RETURN_LEAD, Why.PARTNER_MAY_RUFF, Why.OTHER_HAND_RUFFS, Why.OTHER_HAND_HIGHER),
}


def other_card(turn: Turn, card: Card, weighed: Sequence[Card]) -> Card | None:
    """The best weighed card that plays differently, or else the one that a learner might try."""

    def tempting(other: Card) -> tuple[bool, int]:
        return turn.takes_the_lead(other), RANK[other] * (1 if turn.takes_the_lead(other) else -1)

    rest = sorted(turn.view.legal, key=tempting, reverse=True)
    return next((other for other in (*weighed, *rest) if not turn.are_alike(card, other)), None)


def card_versus(turn: Turn, card: Card, other: Card, weighed: bool) -> Explanation:
    """A runner-up with no real fault of its own gets the idea behind it instead."""
    found = _difference(turn, card, other)
    shares_the_risk = card[0] != other[0] and turn.above(card)
    if weighed and found.why in _COMMON_FAULTS and shares_the_risk:
        idea = for_card(turn, other)
        return idea if idea.why in _PLANS else found
    return found


def _difference(turn: Turn, card: Card, other: Card) -> Explanation:
    if turn.takes_the_lead(other):
        return _for_a_contender(turn, card, other)
    if turn.takes_the_lead(card):
        return Explanation(Versus.LEAVES_TRICK, card=turn.best, seat=turn.known.winner)
    if other[0] == card[0]:
        higher = RANK[other] > RANK[card]
        return Explanation(Versus.WASTES if higher else Versus.KEEPS_HIGHER, card=card)
    if other[0] == turn.trump:
        return Explanation(Versus.SPENDS_TRUMP)
    if not (above := turn.above(other)):
        return Explanation(Versus.THROWS_WINNER, other[0])
    if (honour := turn.needs_every_guard(other[0])) and honour != other:
        return Explanation(Versus.UNGUARDS, card=honour)
    if above.bit_count() < turn.above(card).bit_count() and not turn.has_enough():
        return Explanation(Versus.WORTH_KEEPING)
    return Explanation(Versus.LOSER_TOO, above=named(above)[:1])


def _for_a_contender(turn: Turn, card: Card, other: Card) -> Explanation:
    """`other` takes the lead in the trick."""
    leads, threats = turn.takes_the_lead(card), turn.threats(other)
    same_suit = leads and card[0] == other[0]
    dearer = same_suit and RANK[other] > RANK[card]
    if turn.has_enough() and (not leads or dearer or (turn.threats(card) and not threats)):
        return Explanation(Versus.UNWANTED_TRICK)
    if not threats and same_suit and not turn.threats(card):
        return Explanation(Versus.WINS_DEARER if dearer else Versus.WINS_CHEAPER, card=card)
    if not threats and leads and not turn.threats(card):
        return Explanation(Versus.WINS_TOO)
    if not threats:
        stays_good = other[0] == turn.trump and not turn.above(other, *turn.rivals)
        return Explanation(Versus.CAN_WAIT if stays_good else Versus.WINS_NOW)
    if dearer:
        return Explanation(Versus.SPENDS_HIGHER)
    if other[0] == turn.trump != card[0]:
        return Explanation(Versus.SPENDS_TRUMP)
    led = turn.led(other)
    if ruffers := turn.ruffers(led, threats) * (not same_suit or other[0] == turn.trump):
        return Explanation(Versus.MAY_BE_TRUMPED, led, seat=ruffers[0])
    if not (above := named(turn.above(other, *threats))):
        return Explanation(Versus.TOP_BUT_TRUMPS)
    honour = turn.guarded_honour(other[0])
    if honour and honour != other and not same_suit and not turn.view.trick.cards:
        return Explanation(Versus.LEADS_AWAY, card=honour)
    # Where there is one, a card that beats only the other.
    between = [each for each in of_suit(above, card[0]) if RANK[each] < RANK[card]]
    return Explanation(Versus.LOSES_TO, above=(*between, *above)[:1])
