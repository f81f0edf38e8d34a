from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tables.models import Table


class Report(models.Model):
    """One player's complaint about another's name or conduct."""

    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_made")
    # Deleting an account is no way to be rid of a report.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(max_length=16)
    # The player may be renamed before an admin looks.
    name_then = models.CharField(max_length=64)
    # The line of chat that was reported, until the report is handled.
    words = models.TextField(blank=True, default="", db_default="")
    created_at = models.DateTimeField(default=timezone.now)
    handled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(name="report_reason", fields=["reason", "id"])]
        constraints = [
            models.UniqueConstraint(
                name="one_report_a_pair", fields=["table", "reporter", "player"]
            )
        ]

    def __str__(self) -> str:
        return f"{self.name_then}: {self.reason}"
