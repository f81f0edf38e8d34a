"""How a player stands at puzzles."""

from typing import NamedTuple

from accounts.models import Player
from tables.puzzles.rating import rating_after


class PuzzleStanding(NamedTuple):
    rating: int
    solved: int
    tried: int


def puzzle_standing(player: Player | None) -> PuzzleStanding:
    """One query, or none for a visitor who has no player yet."""
    rows = (
        player.puzzle_tries.order_by("pk").values_list("puzzle_rating", "solved") if player else ()
    )
    return PuzzleStanding(rating_after(rows), sum(solved for _, solved in rows), len(rows))
