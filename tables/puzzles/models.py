from django.db import models

from accounts.models import Player


class PuzzleTry(models.Model):
    """A player's first try at a puzzle. Their rating follows from these, in order of id."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.CharField(max_length=8)
    # As it was then, so that a new set of puzzles changes nobody's rating.
    puzzle_rating = models.PositiveSmallIntegerField()
    solved = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_first_try", fields=["player", "puzzle"])]

    def __str__(self) -> str:
        return f"Try at puzzle {self.puzzle}"
