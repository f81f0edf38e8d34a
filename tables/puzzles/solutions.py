"""A puzzle's whole solution, worked out beforehand so that a page needs no search."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from tables.certainty.knowledge import BIT, CARD, knowledge_of
from tables.certainty.search import Verdict, card_verdicts
from tables.perspective import Perspective, perspective
from tables.puzzles.layouts import Ending, refutation
from tables.rules.cards import Card, Hand
from tables.rules.match import Match

# For each legal card of a turn. A right one has the defence's replies and the next turn, which is
# empty once the goal is reached. A wrong one has the rest of the deal as it is played in a layout
# that beats it, which also says who holds what. Cards are written with nothing between them.
Tree: TypeAlias = dict[Card, "tuple[str, Tree] | str"]

_MOST_TURNS = 90
_DEFENCES_COMPARED = 4
BUDGET = 4_000


class UnfitError(Exception):
    """The position makes no puzzle."""


class Turn(NamedTuple):
    match: Match
    need: int

    @property
    def view(self) -> Perspective:
        return perspective(self.match, 0)

    @property
    def ending(self) -> Ending:
        side = self.match.ruleset.side_of(0)
        return Ending.of(knowledge_of(self.view), side, self.match.deal.hands)

    def after(self, card: Card) -> "Turn":
        match = self.match.apply(card)
        deal = match.deal
        won = not deal.trick.cards and deal.trick.leader in deal.ruleset.side_of(0)
        return Turn(match, self.need - won)

    def answers(self, among: Hand = ()) -> list[Card]:
        """They follow from the player's view, and so not from how the cards lie."""
        view = self.view
        verdicts = card_verdicts(view._replace(legal=among or view.legal), self.need, BUDGET)
        if Verdict.UNKNOWN in verdicts.values():
            raise UnfitError
        return [card for card, sure in verdicts.items() if sure]


def cards_in(text: str) -> list[Card]:
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def answers_in(tree: Tree) -> list[Card]:
    return [card for card, branch in tree.items() if not isinstance(branch, str)]


def solution(first: Turn) -> Tree:
    """Raises UnfitError if it is too big, or has a wrong card that no one layout beats."""
    turns_left = _MOST_TURNS

    def grow(turn: Turn, right: list[Card]) -> Tree:
        nonlocal turns_left
        if turn.need <= 0:
            return {}
        if (turns_left := turns_left - 1) < 0:
            raise UnfitError
        legal = turn.match.deal.legal()
        tree: Tree = {card: _losing_play(turn, card) for card in legal if card not in right}
        for card in right:
            following, next_right = _toughest_defence(turn.after(card))
            replies = following.match.deal.moves[len(turn.match.deal.moves) + 1 :]
            tree[card] = "".join(replies), grow(following, next_right)
        return tree

    return grow(first, first.answers())


def _losing_play(turn: Turn, card: Card) -> str:
    layout = refutation(turn.ending, knowledge_of(turn.view), card, turn.need)
    if layout is None:
        raise UnfitError
    return "".join(layout.after(BIT[card])[0].best_play())


def _toughest_defence(turn: Turn) -> tuple[Turn, list[Card]]:
    """Of the replies that give up the fewest tricks, the one that leaves most room to go wrong."""
    if turn.need <= 0:
        return turn, []
    defences = islice(_best_defences(turn, turn.ending), _DEFENCES_COMPARED)
    options = [(each, each.answers() if each.need > 0 else []) for each in defences]
    return min(options, key=lambda option: _ease(*option))


def _ease(turn: Turn, answers: list[Card]) -> float:
    return len(answers) / len(turn.match.deal.legal()) if answers else 2


def _best_defences(turn: Turn, ending: Ending) -> Iterator[Turn]:
    if turn.need <= 0 or ending.to_act in ending.side:
        yield turn
        return
    for card in ending.best_cards():
        yield from _best_defences(turn.after(CARD[card]), ending.after(card)[0])


def main_line(tree: Tree, first: Card | None = None) -> list[Card]:
    """Every seat's cards up to the goal, when the player takes the first right card each turn."""
    if not tree:
        return []
    card = first or answers_in(tree)[0]
    branch = tree[card]
    assert not isinstance(branch, str)
    return [card, *cards_in(branch[0]), *main_line(branch[1])]
