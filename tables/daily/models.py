from django.db import models

from accounts.models import Player
from tables.models import Table


class DailyDeals(models.Model):
    """One game's cards for one day. They are drawn when the first player asks for them."""

    day = models.DateField()
    variant = models.CharField(max_length=16)
    # Until the day ends, only for those who have finished it.
    seed = models.CharField(max_length=64)
    # By level, as each is worked out: what a bot in the player's seat scored in each deal.
    bot_scores = models.JSONField(default=dict)
    # Seconds since the epoch: when any process may work out the missing scores. Null once done.
    due_at = models.FloatField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_seed_a_day", fields=["day", "variant"])]
        indexes = [
            models.Index(
                name="daily_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.variant} on {self.day}"


class DailyTry(models.Model):
    """A table at which a day's deals are played."""

    deals = models.ForeignKey(DailyDeals, models.CASCADE, related_name="tries")
    table = models.OneToOneField(Table, models.CASCADE, related_name="daily_try")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="daily_tries")
    # It was begun after its day, or is the second try of two players who turned out to be one.
    practice = models.BooleanField(default=False)

    # The rest is written when the match ends.
    scores = models.JSONField(null=True)
    total = models.IntegerField(null=True)
    # After its day ended, rounded up.
    minutes_late = models.PositiveIntegerField(null=True)
    # So many of its moves were made for the player that a rated match would count them as leaving.
    stood_in = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                name="one_try_a_day", fields=["deals", "player"], condition=models.Q(practice=False)
            )
        ]

    def __str__(self) -> str:
        return f"Try at table {self.table_id}"
