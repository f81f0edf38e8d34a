"""Reasons for a trump, and for the cards to bury."""

from collections.abc import Sequence

from tables.bots.reasons.why import Explanation, Fact, Versus, Why
from tables.bots.steady import expected_tricks
from tables.perspective import Perspective
from tables.rules.cards import RANK, SUITS, Card, Hand, Suit, of_suit


def for_trump(view: Perspective, suit: Suit) -> Explanation:
    length = len(of_suit(view.hand, suit))
    longest = all(len(of_suit(view.hand, other)) < length for other in SUITS if other != suit)
    why = Why.LONGEST_SUIT if longest else Why.TRUMP_WORTH
    return Explanation(why, suit, _worth(view, suit), bid=view.contract or 0)


def trump_facts(view: Perspective, suit: Suit) -> list[Explanation]:
    return [_holding(Fact.HOLDING, view, suit)] if of_suit(view.hand, suit) else []


def other_trump(view: Perspective, suit: Suit, weighed: Sequence[Suit]) -> Suit | None:
    rest = sorted(SUITS, key=lambda each: -expected_tricks(view.ruleset, view.hand, each))
    held = (each for each in (*weighed, *rest) if each != suit and of_suit(view.hand, each))
    return next(held, None)


def trump_versus(view: Perspective, suit: Suit, other: Suit) -> Explanation:
    if (worth := _worth(view, other)) < _worth(view, suit):
        return Explanation(Versus.FEWER_TRICKS, other, worth)
    return _holding(Versus.HOLDING, view, other)


def _worth(view: Perspective, suit: Suit) -> int:
    return round(expected_tricks(view.ruleset, view.hand, suit))


def _holding(kind: Fact | Versus, view: Perspective, suit: Suit) -> Explanation:
    held = of_suit(view.hand, suit)
    return Explanation(kind, suit, len(held), card=held[0])


def for_burial(view: Perspective, buried: Hand) -> Explanation:
    kept = _kept(view, buried)
    plain = [card[0] for card in buried if card[0] != view.trump]
    if plain and of_suit(kept, view.trump):
        suit = min(plain, key=lambda each: len(of_suit(kept, each)))
        if (left := len(of_suit(kept, suit))) <= 2:
            return Explanation(Why.BURY_SHORT if left else Why.BURY_A_SUIT, suit, left)
    lowest = all(RANK[low] < RANK[high] for low in buried for high in of_suit(kept, low[0]))
    return Explanation(Why.BURY_THE_LOWEST if lowest else Why.BURY_UNSEEN)


def burial_facts(view: Perspective, buried: Hand, reason: Explanation) -> list[Explanation]:
    trumps = of_suit(_kept(view, buried), view.trump)
    facts = [Explanation(Fact.TRUMPS_KEPT, number=len(trumps))] if trumps else []
    if reason.suit and not view.kitty:
        facts.append(Explanation(Fact.KITTY_TO_COME))
    return facts


def other_burial(view: Perspective, buried: Hand, weighed: Sequence[Card]) -> Card | None:
    """To bury in place of the last of them."""
    rest = sorted(_kept(view, buried), key=lambda card: (card[0] == view.trump, RANK[card]))
    return next((c for c in (*weighed, *rest) if c not in buried and c[0] != buried[-1][0]), None)


def burial_versus(view: Perspective, buried: Hand, other: Card) -> Explanation:
    last = buried[-1]
    if not of_suit(_kept(view, buried), last[0]):
        return Explanation(Versus.KEEPS_SUIT, last[0], card=last)
    kind = Versus.BURIES_HIGHER if RANK[other] > RANK[last] else Versus.SHORTENS_OTHER
    return Explanation(kind, other[0], card=last)


def _kept(view: Perspective, buried: Hand) -> Hand:
    return tuple([card for card in view.hand if card not in buried])
