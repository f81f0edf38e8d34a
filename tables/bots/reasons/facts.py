"""The facts that decide a card, the most telling first."""

from collections.abc import Iterator

from tables.bots.reasons.turn import Turn, named
from tables.bots.reasons.why import Explanation, Fact, Why
from tables.certainty.knowledge import ABOVE, BIT, WHOLE_SUIT
from tables.rules.cards import Card, Suit, of_suit

_MOST_CARDS_NAMED = 3
_ABOUT_TRUMPS = {
    *(Why.TOP_TRUMP, Why.DRAW_TRUMPS, Why.KEEP_TRUMPS, Why.KEEP_WINNER, Why.LAST_OF_SUIT),
    *(Why.SHORTEN, Why.EMPTY_SUIT, Why.LONG_SUIT),
}
# Each of these names a card to keep, whose prospects matter more than those of the one played.
_ABOUT_A_KEPT_CARD = {Why.KEEP_GUARD, Why.WAIT_WITH, Why.LEAD_LOW, Why.DISCARD, Why.DUCK}


def facts_for(turn: Turn, card: Card, reason: Explanation) -> Iterator[Explanation]:
    why = reason.why
    if why is Why.ONLY_CARD:
        yield from _duty(turn, card)
        return
    yield from _limits(turn, reason)
    if why in _ABOUT_A_KEPT_CARD:
        yield from _higher(turn, reason.card)
    elif why is Why.THROW_RUFFABLE:
        yield Explanation(Fact.VOID, card[0], seat=turn.ruffers(card[0], turn.rivals)[0])
        yield _trumps(turn)
    elif turn.takes_the_lead(card) and turn.later_rivals:
        yield from _contest(turn, card, reason)
    elif why in _ABOUT_TRUMPS:
        yield _trumps(turn)
    elif card[0] != turn.led(card) and not turn.takes_the_lead(card):
        yield from _duty(turn, card)


def _duty(turn: Turn, card: Card) -> Iterator[Explanation]:
    """The rule that bars the hand's other cards."""
    legal, on_table = turn.view.legal, turn.view.trick.cards
    if len(legal) == len(turn.hand):
        return
    if not on_table:
        yield Explanation(Fact.TRUMP_BARRED)
    elif len(legal) < len(of_suit(turn.hand, card[0])):
        yield Explanation(Fact.MUST_BEAT, card=turn.best)
    else:
        yield Explanation(
            Fact.MUST_FOLLOW if card[0] == turn.led(card) else Fact.MUST_TRUMP, card[0]
        )


def _limits(turn: Turn, reason: Explanation) -> Iterator[Explanation]:
    why = reason.why
    if why is Why.UNDER_ZERO:
        zeros = (seat for seat in turn.later if turn.bids[seat] == 0 and turn.is_full(seat))
        yield Explanation(Fact.BID_ZERO, seat=next(zeros))
    elif why in (Why.LEAVE_TO_ZERO, Why.LEAVE_TO_FULL):
        fact = Fact.BID_ZERO if why is Why.LEAVE_TO_ZERO else Fact.RIVAL_IS_FULL
        yield Explanation(fact, seat=turn.known.winner)
    elif why is not Why.STAY_SAFE and not turn.is_full(turn.seat):
        room = turn.safe_tricks_of(turn.seat).stop - 1 - turn.tricks_of(turn.seat)
        if why is Why.SHED_EARLY or turn.has_enough():
            yield Explanation(Fact.ROOM, number=room)


def _contest(turn: Turn, card: Card, reason: Explanation) -> Iterator[Explanation]:
    """For a card that takes the lead with rivals to come: what could take it away."""
    led, why = turn.led(card), reason.why
    ruffers = turn.ruffers(led, turn.later_rivals)
    if ruffers and why is not Why.LAST_OF_SUIT:
        yield Explanation(Fact.VOID, led, seat=ruffers[0])
        yield _trumps(turn)
        return
    if why is not Why.TOP_TRUMP and why is not Why.LAST_OF_SUIT:
        yield from _harmless(turn, led)
    if why in _ABOUT_TRUMPS or card[0] != led:
        yield _trumps(turn)
    elif not turn.unplayed & ABOVE[BIT[card]]:
        if why is not Why.TOP_CARD:
            yield Explanation(Fact.NONE_HIGHER_OUT, card[0])
        if led != turn.trump:
            yield _trumps(turn)
    if card[0] == led and (why is Why.DRAW_TRUMPS or why not in _ABOUT_TRUMPS):
        yield from _higher(turn, card)


def _harmless(turn: Turn, led: Suit) -> Iterator[Explanation]:
    """A rival who can neither follow nor trump, while others can."""
    if turn.out(turn.trump, *turn.rivals):
        for seat in [each for each in turn.later_rivals if not turn.out(led, each)][:1]:
            yield Explanation(Fact.VOID if led == turn.trump else Fact.VOID_OF_BOTH, led, seat=seat)


def _trumps(turn: Turn) -> Explanation:
    if not turn.out(turn.trump, *turn.rivals):
        return Explanation(Fact.NO_TRUMPS_OUT)
    trumps = turn.unplayed & WHOLE_SUIT[turn.trump]
    may_be_buried = any(cards & trumps for cards, _ in turn.known.buried)
    fact = Fact.TRUMPS_OUT_AT_MOST if may_be_buried else Fact.TRUMPS_OUT
    return Explanation(fact, number=trumps.bit_count())


def _higher(turn: Turn, card: Card) -> Iterator[Explanation]:
    higher = named(turn.unplayed & ABOVE[BIT[card]])
    if 0 < len(higher) <= _MOST_CARDS_NAMED:
        yield Explanation(Fact.HIGHER_OUT, card=card, above=higher)
