"""The ideas by which puzzles are tagged. A puzzle has one only if every answer shows it."""

from collections.abc import Callable
from functools import cached_property

from tables.certainty.knowledge import ABOVE, BIT, SUIT_OF, knowledge_of
from tables.puzzles.solutions import Tree, Turn, answers_in, main_line
from tables.rules.cards import RANK, Card, of_suit


class Position:
    """A puzzle's first turn, as its player sees it."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.view = turn, turn.view
        self.known = knowledge_of(self.view)
        self.side = self.view.ruleset.side_of(0)
        self.leading = not self.view.trick.cards
        self.still_out = 0
        for seat, cards in enumerate(self.known.possible):
            self.still_out |= 0 if seat in self.side else cards

    def is_top(self, card: Card) -> bool:
        return not ABOVE[BIT[card]] & self.still_out

    def is_trump(self, card: Card) -> bool:
        return card[0] == self.view.trump

    def is_void_for(self, card: Card) -> bool:
        return not self.leading and card[0] != self.view.trick.cards[0][0]

    def takes_the_lead(self, card: Card) -> bool:
        return self.known.takes_the_lead(BIT[card])

    def draws_trumps(self, card: Card) -> bool:
        trumps_out = bool(self.still_out & self.known.trumps)
        return self.leading and self.is_trump(card) and self.is_top(card) and trumps_out

    def natural_cards(self) -> list[Card]:
        """A top card on lead. Otherwise the cheapest that wins so far, or else the lowest."""
        cheapest = sorted(self.view.legal, key=lambda card: (self.is_trump(card), RANK[card]))
        if self.leading:
            return [card for card in reversed(cheapest) if self.is_top(card)]
        wanted = self.known.winner not in self.side
        return [min(cheapest, key=lambda card: self.takes_the_lead(card) != wanted)]


class _Answer(Position):
    def __init__(self, turn: Turn, tree: Tree, card: Card) -> None:
        super().__init__(turn)
        self.card, self._tree = card, tree
        self.wrong = [each for each in tree if each not in answers_in(tree)]

    @cached_property
    def tricks(self) -> list[tuple[int, int, Card]]:
        """The leader, the winner and the winning card of each trick of the solution."""
        deal = self.turn.match.deal.apply_all(main_line(self._tree, self.card))
        tricks = deal.tricks[len(self.view.tricks) :]
        return [
            (each.leader, each.winner(deal.trump), each.best_card(deal.trump)) for each in tricks
        ]

    @property
    def loses_the_trick(self) -> bool:
        return self.tricks[0][1] not in self.side

    def ducks(self) -> bool:
        if self.leading:
            could_win = any(map(self.is_top, of_suit(self.wrong, self.card[0])))
            return could_win and not self.is_top(self.card) and self.loses_the_trick
        could_win = any(map(self.takes_the_lead, self.wrong))
        return could_win and not self.takes_the_lead(self.card) and self.loses_the_trick

    def throws_in(self) -> bool:
        if not (self.leading and self.loses_the_trick):
            return False
        leader, winner, card = self.tricks[1]
        gift = card[0] != self.card[0] and not self.is_top(card)
        return leader not in self.side and winner in self.side and gift

    def ruffs_high(self) -> bool:
        lower = [card for card in of_suit(self.wrong, self.card[0]) if RANK[card] < RANK[self.card]]
        ruffs = self.is_void_for(self.card) and self.is_trump(self.card)
        return ruffs and any(map(self.takes_the_lead, lower))

    def discards(self) -> bool:
        kept = [card for card in self.wrong if not self.is_trump(card)]
        return self.is_void_for(self.card) and not self.is_trump(self.card) and bool(kept)

    def cashes_first(self) -> bool:
        plain_top = self.is_top(self.card) and not self.is_trump(self.card)
        return self.leading and plain_top and self.tricks[0][2] == self.card

    def drives_out(self) -> bool:
        if not (self.leading and self.loses_the_trick):
            return False
        stopper = self.tricks[0][2]
        if self.is_trump(stopper) and not self.is_trump(self.card):
            return False
        return any(
            winner in self.side and BIT[card] & SUIT_OF[BIT[stopper]] and RANK[card] < RANK[stopper]
            for _, winner, card in self.tricks[1:]
        )

    def forces_a_trump(self) -> bool:
        ruffed = self.is_trump(self.tricks[0][2]) and not self.is_trump(self.card)
        return self.leading and self.loses_the_trick and ruffed

    def crosses(self) -> bool:
        return self.leading and self.tricks[0][1] == self.view.open_seat


IDEAS: dict[str, Callable[[_Answer], bool]] = {
    "draw-trumps": lambda answer: answer.draws_trumps(answer.card),
    "duck": _Answer.ducks,
    "throw-in": _Answer.throws_in,
    "ruff-high": _Answer.ruffs_high,
    "discard": _Answer.discards,
    "cash-first": _Answer.cashes_first,
    "drive-out": _Answer.drives_out,
    "force": _Answer.forces_a_trump,
    "cross": _Answer.crosses,
}


def ideas_of(turn: Turn, tree: Tree) -> list[str]:
    answers = [_Answer(turn, tree, card) for card in answers_in(tree)]
    return [idea for idea, shows in IDEAS.items() if all(map(shows, answers))]
