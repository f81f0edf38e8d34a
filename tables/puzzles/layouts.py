"""Endings with every card face up: the best play in one, and a layout that beats a card."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from tables.certainty.knowledge import (
    ABOVE,
    BIT,
    CARD,
    SUIT_OF,
    Cards,
    Knowledge,
    beats,
    bits_of,
    can_be_dealt,
    downwards,
)
from tables.rules.cards import RANK, Card, Hand
from tables.rules.parts import Duties

# A card that loses in none of so many layouts is too fine a point for a puzzle.
_LAYOUTS_TRIED = 150


class Ending(NamedTuple):
    """Seat 0 and its `side` play against all the others. The other names are Knowledge's."""

    duties: Duties
    trumps: Cards
    side: tuple[int, ...]
    trump_played: bool
    hands: tuple[Cards, ...]
    to_act: int
    on_table: int = 0
    led: Cards = 0
    best: Cards = 0
    winner: int = 0

    @classmethod
    def of(cls, known: Knowledge, side: tuple[int, ...], hands: tuple[Hand, ...]) -> "Ending":
        held = tuple(map(bits_of, hands))
        trick = known.on_table, known.led, known.best, known.winner
        return cls(known.duties, known.trumps, side, known.trump_played, held, known.to_act, *trick)

    def legal(self) -> Cards:
        hand, duties = self.hands[self.to_act], self.duties
        if not self.on_table:
            barred = duties.break_trump and not self.trump_played
            return (barred and hand & ~self.trumps) or hand
        bound = hand & self.led or (duties.must_trump and hand & self.trumps)
        return (duties.must_beat and bound & ABOVE[self.best]) or bound or hand

    def after(self, card: Cards) -> tuple["Ending", bool]:
        """The next position, and whether the side has just taken a trick."""
        duties, trumps, side, trump_played, hands, seat, on_table, led, best, winner = self
        if beats(card, best, trumps):
            best, winner = card, seat
        hands = (*hands[:seat], hands[seat] ^ card, *hands[seat + 1 :])
        same = duties, trumps, side, trump_played or bool(card & trumps), hands
        if on_table + 1 == len(hands):
            return Ending(*same, winner), winner in side
        following = (seat + 1) % len(hands)
        return Ending(*same, following, on_table + 1, led or SUIT_OF[card], best, winner), False

    def takes(self, need: int) -> bool:
        """Whether the side takes so many tricks when every seat plays its best."""
        if not 0 < need <= self.hands[self.to_act].bit_count():
            return need <= 0
        return self._search(need) if self.on_table else _search_once(self, need)

    def takes_with(self, card: Cards, need: int) -> bool:
        after, won = self.after(card)
        return after.takes(need - won)

    def _search(self, need: int) -> bool:
        ours = self.to_act in self.side
        for card in downwards(self.legal()):
            if self.takes_with(card, need) is ours:
                return ours
        return not ours

    def best_cards(self) -> list[Cards]:
        """All that are best for the seat to act. Those that a person would choose come first."""
        most = 0
        while self.takes(most + 1):
            most += 1
        ours, cards = self.to_act in self.side, downwards(self.legal())
        best = [card for card in cards if self.takes_with(card, most + (not ours)) is ours]
        return sorted(best, key=self._reluctance)

    def _reluctance(self, card: Cards) -> tuple[bool, bool, int]:
        """A person leads high, and otherwise wins or loses as cheaply as they can."""
        rank, is_trump = RANK[CARD[card]], bool(card & self.trumps)
        if not self.on_table:
            return False, False, -rank
        wanted = (self.winner in self.side) != (self.to_act in self.side)
        return beats(card, self.best, self.trumps) != wanted, is_trump, rank

    def best_play(self) -> list[Card]:
        """Every card that is left, in the order of play."""
        if not self.hands[self.to_act]:
            return []
        card = self.best_cards()[0]
        return [CARD[card], *self.after(card)[0].best_play()]


_search_once = lru_cache(maxsize=50_000)(Ending._search)


def refutation(real: Ending, known: Knowledge, card: Card, need: int) -> Ending | None:
    """A layout that agrees with `known`, in which `card` fails however the side goes on.

    It is `real` if that will do. There is none for a card that only leaves a guess.
    """
    if not real.takes_with(BIT[card], need):
        return real
    for hands in islice(_random_layouts(known), _LAYOUTS_TRIED):
        if not (ending := real._replace(hands=hands)).takes_with(BIT[card], need):
            return ending
    return None


def _random_layouts(known: Knowledge) -> Iterator[tuple[Cards, ...]]:
    """Always the same for the same knowledge."""
    rng = Random(sum(known.possible))
    start = [*zip(known.possible, known.sizes, strict=True), *known.buried]
    *_, anywhere = accumulate([cards for cards, _ in start], int.__or__)
    unplaced = list(downwards(anywhere))
    while True:
        shares, hands = start, [0] * len(start)
        for card in rng.sample(unplaced, len(unplaced)):
            places = [at for at, (cards, room) in enumerate(shares) if cards & card and room]
            for place in rng.sample(places, len(places)):
                rest = [(cards & ~card, n - (at == place)) for at, (cards, n) in enumerate(shares)]
                if len(places) == 1 or can_be_dealt(rest):
                    break
            shares = rest
            hands[place] |= card
        yield tuple(hands[: len(known.sizes)])
