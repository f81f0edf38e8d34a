"""A puzzle, as `batak puzzles` prints it and as a page gets it."""

from typing import Any, NamedTuple

from tables.puzzles.solutions import Tree
from tables.rules.cards import Card


class Puzzle(NamedTuple):
    # One deal, up to the decision, which is seat 0's.
    record: dict[str, Any]
    need: int
    answers: list[Card]
    # A digest of the deal, so that a link never leads to another puzzle.
    id: str
    variant: str
    # How many are left, of which the player must take `need`.
    tricks: int
    # A card that looks right and is not.
    natural: Card
    ideas: list[str]
    rating: int
    tree: Tree
