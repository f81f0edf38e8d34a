"""The rows behind tables. Only `store` writes them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tables.moved import forward

forward(__name__)

# The deadline of a table that was closed because its row is damaged, until an admin has seen to it.
SET_ASIDE = -1


class Table(models.Model):
    """One table and the one match played at it. A rematch is a new table."""

    code = models.CharField(max_length=16, unique=True)
    kind = models.CharField(max_length=16)
    variant = models.CharField(max_length=16)
    length = models.PositiveSmallIntegerField()
    # As in a record. Null with no house rule and the game's usual kind of length.
    options = models.JSONField(null=True)
    relaxed = models.BooleanField(default=False)
    # Seconds for every move, where the host chose neither the usual clock nor the relaxed one.
    clock = models.PositiveSmallIntegerField(null=True)
    rated = models.BooleanField(default=False)
    # Secret until the match is over: every hand follows from it.
    seed = models.CharField(max_length=64)

    stage = models.CharField(max_length=16)
    version = models.PositiveIntegerField(default=0)
    state = models.TextField()
    # Seconds since the epoch; null once nothing more will happen by itself.
    deadline = models.FloatField(null=True)
    # Seconds since the epoch, while a match waits for its player's page and so has no deadline.
    suspended_at = models.FloatField(null=True)
    # What the seat to act has selected, which counts only while `selection_turn` is the turn.
    selection = models.CharField(max_length=8, blank=True)
    selection_turn = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Set only when the match ends with a result.
    finished_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(
                name="table_deadline",
                fields=["deadline"],
                condition=models.Q(deadline__isnull=False),
            ),
            models.Index(
                name="table_suspended",
                fields=["suspended_at"],
                condition=models.Q(suspended_at__isnull=False),
            ),
            # For the admin's filters. No move writes these columns.
            models.Index(
                name="match_game",
                fields=["variant", "finished_at"],
                condition=models.Q(finished_at__isnull=False),
            ),
            models.Index(
                name="match_kind",
                fields=["kind", "rated", "finished_at"],
                condition=models.Q(finished_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.code


class FinishedMatch(Table):
    """Tables whose match has ended, as a list of their own in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("match")
        verbose_name_plural = _("matches")


class Seat(models.Model):
    """An occupied seat. With neither a player nor a bot, its player is anonymous."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=16, blank=True)
    reserved = models.BooleanField(default=False)
    left = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True)
    # Seconds since the epoch: when its person's page was last open, until the match starts.
    seen_at = models.FloatField(null=True)

    # The rest is written when the match ends. `finished_at` repeats the table's, so that one
    # index serves a player's history.
    finished_at = models.DateTimeField(null=True)
    total = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    deals = models.PositiveSmallIntegerField(default=0)
    tricks = models.PositiveSmallIntegerField(default=0)
    # The deals in which this seat was held to a bid, and those in which it made it.
    bids = models.PositiveSmallIntegerField(default=0)
    bids_made = models.PositiveSmallIntegerField(default=0)
    leaver = models.BooleanField(default=False)
    # As shown to players; null unless the match was rated.
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)
    provisional = models.BooleanField(default=False)
    # The deal in which its player took it over, if they came late.
    joined_in = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(name="seat_history", fields=["player", "-finished_at"]),
            # Holds all that a profile reads, so a regular's thousands of seats lie together.
            models.Index(
                name="seat_profile",
                fields=[
                    *("player", "-finished_at", "table", "leaver", "place", "deals", "tricks"),
                    *("bids", "bids_made", "rating_before", "rating_after"),
                ],
                condition=models.Q(finished_at__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="one_occupant_a_seat", fields=["table", "number"]),
            models.UniqueConstraint(name="one_seat_a_player", fields=["table", "player"]),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"


class Latecomer(models.Model):
    """Someone at a private table who waits for a seat. The ids give the order of the line."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="latecomers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="waits")
    # As a seat's.
    seen_at = models.FloatField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="once_in_line", fields=["table", "player"])]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.player_id}"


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


class Pulse(models.Model):
    """A server process's sign of life, from which the others learn of an outage."""

    name = models.CharField(max_length=16, primary_key=True)
    # Seconds since the epoch. Null while it has nobody at a table, and once its silence is noted.
    beat_at = models.FloatField(null=True)
    # When its last outage ended.
    outage_at = models.FloatField(default=0)

    def __str__(self) -> str:
        return self.name
