from django.db import models

from tables.models import Seat


class Review(models.Model):
    """A seat's review of its match. It belongs to whoever the seat does."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    # Seconds since the epoch: when any process may take it up. Null once done or given up.
    due_at = models.FloatField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    progress = models.PositiveSmallIntegerField(default=0)
    # `review.findings.Findings`: moves and numbers, in no language.
    findings = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="review_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"
