"""Players' complaints about each other."""

from django.utils import timezone

from accounts.models import Player
from tables.reports.models import Report


def file(reporter: Player, player: Player, table_id: int, reason: str) -> None:
    """A second report of the same player at the same table changes nothing."""
    Report.objects.get_or_create(
        reporter=reporter,
        player=player,
        table_id=table_id,
        defaults={"reason": reason, "name_then": player.name},
    )


def mark_handled(report: Report) -> bool:
    """False if it had been handled already."""
    return bool(
        Report.objects.filter(pk=report.pk, handled_at=None).update(handled_at=timezone.now())
    )
