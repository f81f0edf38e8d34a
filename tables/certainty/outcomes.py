"""Which cards make sure of a way for the deal to end, and which leave it possible.

An outcome is every seat's tricks at the end. So this can ask what `search` cannot, such as whether
a seat can keep from taking too many. It has no budget, and suits only the last few tricks.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import TypeAlias

from tables.certainty.knowledge import BIT, Cards, Knowledge, knowledge_of
from tables.certainty.search import chosen_seats, distinct_cards, shape_of, tricks_left
from tables.perspective import Perspective
from tables.rules.cards import Card

Taken: TypeAlias = tuple[int, ...]
Wanted: TypeAlias = Callable[[Taken], bool]


def cards_ensuring(view: Perspective, wanted: Wanted) -> list[Card]:
    """The legal cards after which the seat is sure of a wanted outcome."""
    return _Search(view, wanted, chosen_seats(view)).cards()


def cards_allowing(view: Perspective, wanted: Wanted) -> list[Card]:
    """The legal cards after which some layout and some legal play reach a wanted outcome."""
    return _Search(view, wanted, set(range(view.ruleset.seats))).cards()


class _Search:
    def __init__(self, view: Perspective, wanted: Wanted, helpers: set[int]) -> None:
        """The `helpers` play for a wanted outcome, and the other seats against it."""
        self._view, self._wanted, self._helpers = view, wanted, helpers
        self._prospects: dict[Taken, set[bool]] = {}
        self._found: dict[object, bool] = {}

    def cards(self) -> list[Card]:
        view, known = self._view, knowledge_of(self._view)
        return [card for card in view.legal if self._reaches_after(known, BIT[card], view.taken)]

    def _reaches_after(self, known: Knowledge, card: Cards, taken: Taken) -> bool | None:
        """None if the card cannot be played."""
        if (after := known.after(card)) is None:
            return None
        if not after.on_table:
            taken = _with_tricks(taken, (after.to_act,))
        if len(prospects := self._prospects_from(taken)) == 1:
            return True in prospects
        if after.on_table:
            return self._try_cards(after, taken)
        if (key := (shape_of(after), taken)) not in self._found:
            self._found[key] = self._try_cards(after, taken)
        return self._found[key]

    def _try_cards(self, known: Knowledge, taken: Taken) -> bool:
        helping = known.to_act in self._helpers
        results = (self._reaches_after(known, card, taken) for card in distinct_cards(known))
        return helping if helping in results else not helping

    def _prospects_from(self, taken: Taken) -> set[bool]:
        """Whether each way to share out the remaining tricks is wanted, whatever the cards."""
        if taken not in self._prospects:
            view = self._view
            left = tricks_left(view) + sum(view.taken) - sum(taken)
            shares = combinations_with_replacement(range(view.ruleset.seats), left)
            self._prospects[taken] = {self._wanted(_with_tricks(taken, each)) for each in shares}
        return self._prospects[taken]


def _with_tricks(taken: Taken, winners: tuple[int, ...]) -> Taken:
    return tuple(tricks + winners.count(seat) for seat, tricks in enumerate(taken))
