"""Players' complaints about each other."""

from django.utils import timezone

from accounts.models import Player
from accounts.rates import Rate
from tables.reports.models import Report

REPORTS = Rate("report", most=10, seconds=60 * 60)


def file(reporter: Player, player: Player, table_id: int, reason: str) -> None:
    """A second report of the same player at the same table changes nothing."""
    Report.objects.get_or_create(
        reporter=reporter,
        player=player,
        table_id=table_id,
        defaults={"reason": reason, "name_then": player.name},
    )


def file_about_words(reporter: Player, player: Player, words: str) -> bool:
    """False if the reporter has sent too many. The same words are reported once."""
    about = {"reporter": reporter, "player": player, "reason": "words", "words": words}
    if Report.objects.filter(**about).exists():
        return True
    return REPORTS.allows(reporter.pk) and bool(
        Report.objects.create(name_then=player.name, **about)
    )


def mark_handled(report: Report) -> bool:
    """False if it had been handled already."""
    unhandled = Report.objects.filter(pk=report.pk, handled_at=None)
    return bool(unhandled.update(handled_at=timezone.now(), words=""))
