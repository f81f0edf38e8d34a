from django.db import models

from accounts.models import Player
from tables.models import Table


class Ticket(models.Model):
    """A place in the quick-play queue, and then the seat that it led to.

    A player has one ticket at most, which is what keeps them to one rated match at a time.
    """

    player = models.OneToOneField(Player, models.CASCADE, related_name="ticket")
    variant = models.CharField(max_length=16)
    rated = models.BooleanField()
    rating = models.IntegerField()
    # Seconds since the epoch. The waiting page keeps `seen_at` fresh.
    joined_at = models.FloatField()
    seen_at = models.FloatField()
    # The fewest people, this player included, with whom they will start. Bots take the other seats.
    people_wanted = models.PositiveSmallIntegerField(default=1, db_default=1)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="tickets")

    def __str__(self) -> str:
        return f"{self.variant} for player {self.player_id}"
