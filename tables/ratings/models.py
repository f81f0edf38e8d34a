from django.db import models

from accounts.models import Player


class Rating(models.Model):
    """A signed-up player's strength at one game, from their first rated match on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    variant = models.CharField(max_length=16)
    mu = models.FloatField()
    sigma = models.FloatField()
    # These two follow from mu and sigma, and are stored for the leaderboard's index.
    shown = models.IntegerField()
    provisional = models.BooleanField(default=True)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_rating_a_game", fields=["player", "variant"])
        ]
        indexes = [
            models.Index(
                name="leaderboard",
                fields=["variant", "-shown", "player"],
                condition=models.Q(provisional=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.variant} {self.shown}"
