"""How a player stands at puzzles."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from accounts.prepared import Slot, prepared
from tables.puzzles.models import PuzzleTry
from tables.puzzles.rating import rating_after


class PuzzleStanding(NamedTuple):
    rating: int
    solved: int
    tried: int


def puzzle_standing(player: Player | None) -> PuzzleStanding:
    """One query, or none for a visitor who has no player yet."""
    rows = _tries(player.pk) if player else []
    return PuzzleStanding(rating_after(rows), sum(solved for _, solved in rows), len(rows))


@prepared
def _tries(player_id: Slot) -> QuerySet[PuzzleTry, Any]:
    tries = PuzzleTry.objects.filter(player_id=player_id)
    return tries.order_by("pk").values_list("puzzle_rating", "solved")
