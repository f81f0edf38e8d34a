from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tables.models import Table
from tables.rooms.limits import LONGEST_NAME


class Room(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    # The link's, and the digits that are read aloud. They are replaced together.
    code = models.CharField(max_length=16, unique=True)
    short_code = models.CharField(max_length=8, unique=True)
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="owned_rooms")

    # What its next table plays. `choices` holds the fields of a new table's form.
    variant = models.CharField(max_length=16)
    choices = models.JSONField(default=dict)
    level = models.CharField(max_length=16)
    # Its latest.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """The row outlasts its player's leaving and deletion, because results hang on it."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    # False once they have left or been removed. Someone who was removed cannot come back unasked.
    belongs = models.BooleanField(default=True)
    removed = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    # When they last had the room's own page open, and not only one of its tables.
    idle_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="once_a_member", fields=["room", "player"])]

    def __str__(self) -> str:
        return f"{self.room_id}/{self.player_id}"


class RoomTable(models.Model):
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="in_room")
    room = models.ForeignKey(Room, models.CASCADE, related_name="tables")
    # Whether this table's own link lets a stranger in. Replacing the room's link ends that.
    admits = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.room_id}/{self.table_id}"


class RoomResult(models.Model):
    """How one side finished a match, if it had a person."""

    match = models.ForeignKey(RoomTable, models.CASCADE, related_name="results")
    member = models.ForeignKey(Member, models.CASCADE, related_name="results")
    # Null beside a bot, and in a game without partners.
    partner = models.ForeignKey(Member, models.CASCADE, null=True, related_name="partnered")
    place = models.PositiveSmallIntegerField()
    total = models.IntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.match_id}/{self.member_id}"
