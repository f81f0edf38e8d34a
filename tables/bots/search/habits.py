"""What a card suggests beyond what the rules prove, because nearly everyone plays that way."""

from tables.bots.count import Count
from tables.bots.holdings import PLAY_OF, WHOLE_SUIT, above
from tables.bots.search.packing import LANE_BITS
from tables.perspective import Perspective
from tables.rules.cards import SEATS, SUITS


def unlikely_cards(view: Perspective) -> list[int]:
    """For each seat, the cards that it would have played by now, had it held them.

    A seat that has been seen to play otherwise in this deal is given none.
    """
    unlikely, wayward = [0] * SEATS, set()
    if view.declarer is None or view.trump is None:
        return unlikely
    count = Count(view.ruleset.strict_play, view.declarer, SUITS.index(view.trump))
    for trick in (*view.tricks, view.trick):
        for seat, card in trick.plays():
            suit, bit = PLAY_OF[card]
            if unlikely[seat] >> LANE_BITS * suit & bit:
                wayward.add(seat)
            if count.on_table:
                unlikely[seat] |= _passed_over(count, suit, bit)
            count.play(suit, bit)
    return [0 if seat in wayward else cards for seat, cards in enumerate(unlikely)]


def _passed_over(count: Count, suit: int, bit: int) -> int:
    last = count.on_table == SEATS - 1
    winners = above(count.best_bit) if suit == count.best_suit else WHOLE_SUIT
    if count.beats(suit, bit):
        # Last to play, people win as cheaply as they can.
        return (winners & bit - 1) << LANE_BITS * suit if last else 0
    # A card that loses is the lowest of its suit.
    cards = bit - 1 << LANE_BITS * suit
    if last and suit == count.best_suit:
        cards |= winners << LANE_BITS * suit
    if last and suit != count.led:
        ruffs = above(count.best_bit) if count.best_suit == count.trump else WHOLE_SUIT
        cards |= ruffs << LANE_BITS * count.trump
    return cards
