"""The rows behind a table. Only `services` write them."""

from django.db import models

from accounts.models import Player


class Table(models.Model):
    """One table and the one match played at it. A rematch is a new table."""

    code = models.CharField(max_length=16, unique=True)
    kind = models.CharField(max_length=16)
    variant = models.CharField(max_length=16)
    length = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField(default=False)
    # Secret until the match is over: every hand follows from it.
    seed = models.CharField(max_length=64)

    stage = models.CharField(max_length=16)
    version = models.PositiveIntegerField(default=0)
    state = models.TextField()
    # Seconds since the epoch; null once nothing more will happen by itself.
    deadline = models.FloatField(null=True)
    # What the seat to act has selected, which counts only while `selection_turn` is the turn.
    selection = models.CharField(max_length=8, blank=True)
    selection_turn = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="table_deadline",
                fields=["deadline"],
                condition=models.Q(deadline__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.code


class Seat(models.Model):
    """An occupied seat. With neither a player nor a bot, its player is anonymous."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=16, blank=True)
    reserved = models.BooleanField(default=False)
    left = models.BooleanField(default=False)

    total = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_occupant_a_seat", fields=["table", "number"]),
            models.UniqueConstraint(name="one_seat_a_player", fields=["table", "player"]),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"


class PlayedDeal(models.Model):
    """The moves of a finished deal."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()
    # In the record's notation, between spaces.
    moves = models.TextField()
    # The moves, counted from 1, that were made for a person.
    automatic = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_row_a_deal", fields=["table", "number"])]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"
