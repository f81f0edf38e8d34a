"""Which puzzle a player gets next."""

import random
from collections.abc import Sequence

from accounts.models import Player
from tables.puzzles.puzzle import Puzzle
from tables.puzzles.shipped import shipped

# A puzzle that is like the last one counts as so much further from the player's rating.
_SAME_IDEA, _SAME_GAME = 120, 30
# A newcomer starts with two tricks, and may get one more after every so many tries.
_TRIES_A_LENGTH = 3


def matching(variant: str, idea: str) -> list[Puzzle]:
    """An empty word matches all."""
    puzzles = shipped().values()
    return [each for each in puzzles if variant in ("", each.variant) and idea in ("", *each.ideas)]


def tried_by(player: Player | None) -> list[str]:
    return (
        list(player.puzzle_tries.order_by("pk").values_list("puzzle", flat=True)) if player else []
    )


def next_puzzle(among: Sequence[Puzzle], rating: int, tried: Sequence[str]) -> Puzzle:
    """The untried one nearest to the rating, or any other than the last once all are tried."""
    done, last = set(tried), shipped().get(tried[-1]) if tried else None

    def distance(puzzle: Puzzle) -> int:
        same_idea = last is not None and not set(last.ideas).isdisjoint(puzzle.ideas)
        same_game = last is not None and last.variant == puzzle.variant
        return abs(puzzle.rating - rating) + _SAME_IDEA * same_idea + _SAME_GAME * same_game

    if untried := [puzzle for puzzle in among if puzzle.id not in done]:
        longest = 2 + len(done) // _TRIES_A_LENGTH
        return min(untried, key=lambda puzzle: (max(puzzle.tricks, longest), distance(puzzle)))
    return random.choice([puzzle for puzzle in among if puzzle is not last] or among)
