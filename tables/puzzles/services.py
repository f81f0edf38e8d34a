"""Judging a try, and keeping it if it is the player's first."""

from collections.abc import Sequence

from accounts.models import Player
from tables.puzzles.models import PuzzleTry
from tables.puzzles.puzzle import Puzzle
from tables.rules.cards import Card


def solves(puzzle: Puzzle, cards: Sequence[Card]) -> bool:
    """Whether the player's own cards reach the goal. Raises KeyError if one could not be played."""
    turn = puzzle.tree
    for card in cards:
        if isinstance(branch := turn[card], str):
            return False
        turn = branch[1]
    return not turn


def keep_if_first(player: Player, puzzle: Puzzle, solved: bool) -> None:
    result = {"puzzle_rating": puzzle.rating, "solved": solved}
    PuzzleTry.objects.get_or_create(player=player, puzzle=puzzle.id, defaults=result)
