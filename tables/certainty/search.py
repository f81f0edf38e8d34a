"""Whether a seat is sure of some more tricks, and by which cards.

A seat is sure if its side takes them however the unseen cards lie and however the other seats play,
a hidden partner included. It chooses its own cards, and as declarer those of an open hand.

The search never fixes a layout. It moves from one state of knowledge to the next, and lets a hidden
hand play any card that some layout allows. So a choice cannot depend on a card not yet seen.
"""

from collections.abc import Iterable, Iterator
from enum import Enum

from tables.certainty.knowledge import (
    ABOVE,
    BIT,
    CARD,
    WHOLE_SUIT,
    Cards,
    Knowledge,
    downwards,
    knowledge_of,
)
from tables.certainty.sweep import sweeping_card, sweeps
from tables.perspective import Perspective
from tables.rules.cards import Card

# In positions visited.
BUDGET = 100_000


class Verdict(Enum):
    YES = "yes"
    NO = "no"
    # The budget ran out.
    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        return self is Verdict.YES


def is_sure(view: Perspective, need: int, budget: int = BUDGET) -> Verdict:
    """Of `need` more tricks, counting the one on the table. Any seat may be to act."""
    return _Search(view).verdict(need, budget)


def card_verdicts(view: Perspective, need: int, budget: int = BUDGET) -> dict[Card, Verdict]:
    """Whether each card of `view.legal` makes sure of them. Each card gets the whole budget."""
    search = _Search(view)
    return {card: search.verdict(need, budget, BIT[card]) for card in view.legal}


def sure_card(view: Perspective, need: int, budget: int = BUDGET) -> Card | None:
    """One card that makes sure of them, which is quicker to find than all."""
    search = _Search(view)
    if view.legal and need == tricks_left(view) and (card := sweeping_card(search.start)):
        return CARD[card]
    return next((card for card in view.legal if search.verdict(need, budget, BIT[card])), None)


def tricks_left(view: Perspective) -> int:
    return view.ruleset.hand_size - len(view.tricks)


def chosen_seats(view: Perspective) -> set[int]:
    """Those whose cards the viewer chooses."""
    seats = view.seat, view.open_seat if view.seat == view.declarer else None
    return {seat for seat in seats if seat is not None}


class _OutOfBudgetError(Exception):
    pass


class _Search:
    def __init__(self, view: Perspective) -> None:
        self.start = knowledge_of(view)
        self._side = view.ruleset.side_of(view.seat or 0)
        self._rivals = [seat for seat in range(view.ruleset.seats) if seat not in self._side]
        self._chosen = chosen_seats(view)
        # Between tricks, by the position's shape: the most tricks proved, and the fewest refuted.
        self._bounds: dict[object, list[int]] = {}
        self._budget = 0

    def verdict(self, need: int, budget: int, card: Cards = 0) -> Verdict:
        known, self._budget = self.start, budget
        try:
            if not card:
                sure = self._sure(known, need)
            elif len(self._side) == 1 and need == known.sizes[known.to_act]:
                sure = sweeps(known, card)
            else:
                sure = bool(self._sure_after(known, card, need))
        except _OutOfBudgetError:
            return Verdict.UNKNOWN
        return Verdict.YES if sure else Verdict.NO

    def _sure(self, known: Knowledge, need: int) -> bool:
        left = known.sizes[known.to_act]
        if not 0 < need <= left:
            return need <= 0
        if need == left and known.to_act in self._chosen:
            if sweeping_card(known):
                return True
            if len(self._side) == 1:
                return False
        if known.on_table:
            return self._try_cards(known, need)
        bounds = self._bounds.setdefault(shape_of(known), [0, left + 1])
        if bounds[0] < need < bounds[1]:
            if need <= self._top_tricks(known) or (
                not self._may_lose_to_trumps(known, left - need + 1)
                and self._try_cards(known, need)
            ):
                bounds[0] = need
            else:
                bounds[1] = need
        return need <= bounds[0]

    def _try_cards(self, known: Knowledge, need: int) -> bool:
        """One good card is enough for the seat, and one bad card for anyone else."""
        choosing = known.to_act in self._chosen
        cards = list(distinct_cards(known))
        if known.on_table:
            # The cards that settle the question soonest: winners, and then the lowest.
            cards.reverse()
            if (known.winner in self._side) != choosing:
                cards.sort(key=known.takes_the_lead, reverse=True)
        for card in cards:
            if self._sure_after(known, card, need) is choosing:
                return choosing
        return not choosing

    def _sure_after(self, known: Knowledge, card: Cards, need: int) -> bool | None:
        """None if the card cannot be played."""
        self._budget -= 1
        if self._budget < 0:
            raise _OutOfBudgetError
        if (after := known.after(card)) is None:
            return None
        return self._sure(after, need - (not after.on_table and after.to_act in self._side))

    def _top_tricks(self, known: Knowledge) -> int:
        """Those that one chosen hand wins with top trumps, and on lead with top cards."""
        most = 0
        for seat in self._side:
            if seat not in self._chosen:
                continue
            hand = known.possible[seat]
            others = _union(known, [each for each in range(len(known.sizes)) if each != seat])
            tops = sum(hand & _above_all(others, suit) for suit in WHOLE_SUIT.values())
            top_trumps = (tops & known.trumps).bit_count()
            drawn = (others & known.trumps).bit_count() <= top_trumps * (not known.trump_barred)
            most = max(most, tops.bit_count() if drawn and seat == known.to_act else top_trumps)
        return most

    def _may_lose_to_trumps(self, known: Knowledge, tricks: int) -> bool:
        """Each of a rival's trumps wins a trick, unless the side spends a higher one on it."""
        own = _union(known, self._side) & known.trumps
        floors = [*(ABOVE[card] for card in downwards(own)), known.trumps]
        return any(
            known.could_hold(seat, [(higher, spent + tricks)])
            for spent, higher in enumerate(floors)
            for seat in self._rivals
        )


def _union(known: Knowledge, seats: Iterable[int]) -> Cards:
    cards = 0
    for seat in seats:
        cards |= known.possible[seat]
    return cards


def _above_all(cards: Cards, suit: Cards) -> Cards:
    return ABOVE[next(downwards(cards & suit))] if cards & suit else suit


def _runs(known: Knowledge, suit: Cards) -> Iterator[tuple[Cards, int]]:
    """Each card of the suit that still matters, from the top, with the places where it may be."""
    live, places = known.best, [*known.possible, *[cards for cards, _ in known.buried]]
    for cards in known.possible:
        live |= cards
    for card in downwards(live & suit):
        holders = 0
        for cards in places:
            holders += holders + (cards & card > 0)
        yield card, holders


def distinct_cards(known: Knowledge) -> Iterator[Cards]:
    """The possible cards of the seat to act, and only one of neighbours that play alike."""
    own, later = known.possible[known.to_act], _union(known, known.yet_to_play())
    for suit in WHOLE_SUIT.values():
        above = 0
        for card, holders in _runs(known, suit) if own & suit else ():
            # Which neighbour takes the lead matters if a later seat may play the other.
            if card & own and (holders != above or (card & later and known.takes_the_lead(card))):
                yield card
            above = holders


def shape_of(known: Knowledge) -> object:
    """Equal for positions that differ only in the names of plain suits and of ranks."""
    suits = {
        suit: bytes([holders for _, holders in _runs(known, suit)]) for suit in WHOLE_SUIT.values()
    }
    trumps = suits.pop(known.trumps)
    return known.to_act, known.sizes[0], known.trump_barred, trumps, *sorted(suits.values())
