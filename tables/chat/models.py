from django.db import models
from django.utils import timezone

from accounts.models import Player
from tables.models import Table

LONGEST_LINE = 200


class ChatLine(models.Model):
    """It has a room, or else a table that belongs to none."""

    room = models.ForeignKey("tables.Room", models.CASCADE, null=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines", db_index=False)
    # Drawn by the page, so that a line that is sent twice is said once.
    key = models.CharField(max_length=32)
    text = models.CharField(max_length=LONGEST_LINE)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="line_said_once", fields=["player", "key"])]

    def __str__(self) -> str:
        return f"{self.player_id}/{self.key}"
