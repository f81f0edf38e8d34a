"""Whether one hand takes every remaining trick by itself. It needs no search, and is exact.

Such a hand is always on lead and must lead each of its cards. It can do no better than to lead its
trumps as soon as it may, and each suit from the top, whatever it sees on the way. That fails only
if some other seat could hold one of a few kinds of stopper. js/engine/sweep.js repeats this.
"""

from collections.abc import Iterator

from tables.certainty.knowledge import (
    ABOVE,
    SUIT_OF,
    WHOLE_DECK,
    WHOLE_SUIT,
    Cards,
    Knowledge,
    Share,
    downwards,
)


def sweeping_card(known: Knowledge) -> Cards:
    """A card with which the hand to act, which must be in sight, sweeps; or 0."""
    hand = known.possible[known.to_act]
    if known.on_table:
        cards = [card for card in downwards(hand) if known.takes_the_lead(card)]
        return next((card for card in cards if sweeps(known, card) and known.after(card)), 0)
    first = hand & (~known.trumps if known.trump_barred else known.trumps)
    card = next(downwards(first or hand))
    return card if sweeps(known, card) else 0


def sweeps(known: Knowledge, card: Cards) -> bool:
    """Whether the hand to act, which must be in sight, sweeps if it starts with `card`."""
    if not known.takes_the_lead(card):
        return False
    trumps, led, later = known.trumps, known.led or SUIT_OF[card], known.yet_to_play()
    if any(known.could_beat(seat, card) for seat in later):
        return False
    rest = known.possible[known.to_act] ^ card
    barred = known.trump_barred and not card & trumps
    for seat in range(len(known.sizes)):
        if seat != known.to_act:
            stoppers = _stoppers(known, seat, rest, led if seat in later else 0, barred)
            if any(known.could_hold(seat, shares) for shares in stoppers):
                return False
    return True


def _stoppers(
    known: Knowledge, seat: int, rest: Cards, owed: Cards, barred: bool
) -> Iterator[list[Share]]:
    """The holdings with which `seat` wins a trick from `rest`, after it has followed to `owed`."""
    trumps = known.trumps
    for suit in WHOLE_SUIT.values():
        # It needs one more card for this trick, and one that its duties let it play.
        if suit == owed or (suit == trumps and known.duties.must_trump):
            spare = [(owed | suit, 1)] if owed else []
        else:
            spare = [(WHOLE_DECK, 1)] if owed else []
        # A higher card, with enough beside it to wait for its round.
        for rounds, card in enumerate(downwards(rest & suit)):
            if ABOVE[card] & known.possible[seat]:
                yield [(ABOVE[card], 1), (suit, rounds), *spare]
        length = (rest & suit).bit_count()
        if suit == trumps:
            yield [(trumps, length + 1), *spare]
        elif barred and length:
            # A trump that cannot be drawn, and too few of this suit to follow every round.
            yield [(trumps, 1), (~suit, known.sizes[seat] - length - (suit == owed))]
