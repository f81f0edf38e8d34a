"""All that one seat knows of the play, as sets of cards in the bits of an integer.

Each duty reveals only that a hand lacks certain cards. So the layouts that agree with what has been
seen are exactly those that give each seat its number of cards out of those that it may still hold,
and leave over only cards that may have been buried.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from tables.perspective import Perspective
from tables.rules.cards import DECK, RANK, RANKS, SUITS, Card
from tables.rules.parts import Duties

Cards: TypeAlias = int
# So many cards out of these.
Share: TypeAlias = tuple[Cards, int]

# Within a suit, the higher card has the higher bit.
BIT = {card: 1 << len(RANKS) * SUITS.index(card[0]) + RANK[card] - 2 for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}
WHOLE_SUIT = {suit: sum(BIT[suit + rank] for rank in RANKS) for suit in SUITS}
WHOLE_DECK = sum(CARD)
SUIT_OF = {bit: WHOLE_SUIT[card[0]] for bit, card in CARD.items()}
ABOVE = {bit: suit & -2 * bit for bit, suit in SUIT_OF.items()}


def bits_of(cards: Iterable[Card]) -> Cards:
    return sum([BIT[card] for card in cards])


def downwards(cards: Cards) -> Iterator[Cards]:
    """One card at a time, each suit from high to low."""
    while cards:
        card = 1 << cards.bit_length() - 1
        yield card
        cards ^= card


def can_be_dealt(shares: Iterable[Share]) -> bool:
    """Hall's theorem: they can unless some group of shares needs more cards than it may have."""
    groups = [(0, 0)]
    for cards, count in shares:
        for theirs, needed in groups[:]:
            if (theirs | cards).bit_count() < needed + count:
                return False
            groups.append((theirs | cards, needed + count))
    return True


class Knowledge(NamedTuple):
    duties: Duties
    trumps: Cards
    trump_played: bool
    # By seat: the cards that it may hold, and how many it does. A hand in sight has no others.
    possible: tuple[Cards, ...]
    sizes: tuple[int, ...]
    to_act: int
    # The trick being played: its size, the suit led, and the card and seat that are winning it.
    on_table: int = 0
    led: Cards = 0
    best: Cards = 0
    winner: int = 0
    # The buried cards, as one more hand that never plays, unless the seat knows them.
    buried: tuple[Share, ...] = ()

    @property
    def trump_barred(self) -> bool:
        return self.duties.break_trump and not self.trump_played

    def yet_to_play(self) -> list[int]:
        """The seats that follow the one to act in this trick."""
        seats = len(self.sizes)
        return [(self.to_act + step) % seats for step in range(1, seats - self.on_table)]

    def takes_the_lead(self, card: Cards) -> bool:
        return beats(card, self.best, self.trumps)

    def could_hold(self, seat: int, shares: Sequence[Share], lacking: Cards = 0) -> bool:
        """Whether some layout gives the seat all these shares, and none of `lacking`."""
        own, rest, wanted = self.possible[seat] & ~lacking, self.sizes[seat], []
        for cards, count in shares:
            if (own & cards).bit_count() < count:
                return False
            wanted.append((own & cards, count))
            rest -= count
        hands = list(zip(self.possible, self.sizes, strict=True))
        hands[seat] = own, rest
        return rest >= 0 and can_be_dealt([*wanted, *hands, *self.buried])

    def could_beat(self, seat: int, card: Cards) -> bool:
        """Whether a later seat could take the trick from `card`, were that played now."""
        led = self.led or SUIT_OF[card]
        if card & led and self.could_hold(seat, [(ABOVE[card], 1)]):
            return True
        ruffs = ABOVE[card] if card & self.trumps else self.trumps
        return self.could_hold(seat, [(ruffs, 1)], lacking=led)

    def after(self, card: Cards) -> "Knowledge | None":
        """Once the seat to act has played one of its possible cards. None if no layout lets it."""
        duties, trumps, trump_played, before, held, seat, on_table, led, best, winner, buried = self
        possible, sizes = [cards & ~card for cards in before], list(held)
        possible[seat] &= ~_denied(duties, trumps, trump_played, led, best, card)
        sizes[seat] -= 1
        buried = buried and tuple([(cards & ~card, count) for cards, count in buried])
        if not can_be_dealt([*zip(possible, sizes, strict=True), *buried]):
            return None
        if beats(card, best, trumps):
            best, winner = card, seat
        hands = duties, trumps, trump_played or bool(card & trumps), tuple(possible), tuple(sizes)
        if on_table + 1 == len(sizes):
            return Knowledge(*hands, winner, buried=buried)
        following, led = (seat + 1) % len(sizes), led or SUIT_OF[card]
        return Knowledge(*hands, following, on_table + 1, led, best, winner, buried)


def knowledge_of(view: Perspective) -> Knowledge:
    """Raises ValueError for a spectator, or unless cards are being played."""
    if view.seat is None or view.trump is None or view.to_act is None or view.phase != "play":
        raise ValueError("only a seat can be sure of tricks, and only during the play")
    duties, seats, trumps = view.ruleset.duties, view.ruleset.seats, WHOLE_SUIT[view.trump]
    denied, sizes = [0] * seats, [view.ruleset.hand_size] * seats
    gone = led = best = winner = 0
    for trick in (*view.tricks, view.trick):
        seat, led, best, winner = trick.leader, 0, 0, 0
        for name in trick.cards:
            card = BIT[name]
            denied[seat] |= _denied(duties, trumps, bool(gone & trumps), led, best, card)
            if beats(card, best, trumps):
                best, winner = card, seat
            sizes[seat] -= 1
            gone, led, seat = gone | card, led or SUIT_OF[card], (seat + 1) % seats
    in_sight = {view.open_seat: bits_of(view.open_hand), view.seat: bits_of(view.hand)}
    unseen = WHOLE_DECK & ~gone & ~sum(in_sight.values()) & ~bits_of(view.buried)
    not_from_kitty = unseen & ~bits_of(view.kitty)
    possible = [
        in_sight.get(seat, (unseen if seat == view.declarer else not_from_kitty) & ~denied[seat])
        for seat in range(seats)
    ]
    unknown = view.buried_count - len(view.buried)
    buried = ((not_from_kitty if view.ruleset.blind_bury else unseen, unknown),) if unknown else ()
    hands = duties, trumps, view.trump_played, tuple(possible), tuple(sizes)
    return Knowledge(*hands, view.to_act, len(view.trick.cards), led, best, winner, buried)


def beats(card: Cards, best: Cards, trumps: Cards) -> bool:
    return not best or bool(card & (ABOVE[best] if best & trumps else ABOVE[best] | trumps))


def _denied(
    duties: Duties, trumps: Cards, trump_played: bool, led: Cards, best: Cards, card: Cards
) -> Cards:
    """The cards that a hand cannot have held if it was allowed to play `card`."""
    if not led:
        return ~trumps if card & trumps and duties.break_trump and not trump_played else 0
    if card & led:
        denied = 0
    elif not duties.must_trump:
        return led
    elif card & trumps:
        denied = led
    else:
        return led | trumps
    ducked = duties.must_beat and card < best and card & SUIT_OF[best]
    return denied | ABOVE[best] if ducked else denied
