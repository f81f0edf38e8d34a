"""Looking after reports when their players are merged, deleted or pruned."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested
from tables.models import Table
from tables.reports.models import Report
from tables.store import signals
from tables.store.personal_data import with_former_guests
from tables.store.pruning import delete_in_batches


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    rows = Report.objects.filter(reporter__in=with_former_guests(player)).order_by("pk")
    made = rows.values("reason", "created_at", about=F("name_then"), code=F("table__code"))
    return {"reports_made": list(made)}


@receiver(signals.seats_made_anonymous)
def _forget_handled(player: Player, **_signal: Any) -> None:
    Report.objects.filter(player=player).exclude(handled_at=None).delete()


@receiver(signals.seats_handed_over)
def _hand_over(guest: Player, account: Player, complete: bool, **_signal: Any) -> None:
    for column in ("reporter", "player"):
        for pk in Report.objects.filter(**{column: guest}).values_list("pk", flat=True):
            with suppress(IntegrityError), transaction.atomic():
                Report.objects.filter(pk=pk).update(**{column: account})
    if complete:
        Report.objects.filter(player=guest).delete()  # The account has the same ones.


@receiver(signals.keepers_requested, sender=Table)
def _keep_table(**_signal: Any) -> Exists:
    return Exists(Report.objects.filter(table=OuterRef("pk")))


@receiver(signals.keepers_requested, sender=Player)
def _keep_accused(**_signal: Any) -> Exists:
    return Exists(Report.objects.filter(player=OuterRef("pk"), handled_at=None))


@receiver(signals.pruning_ends)
def _prune(**_signal: Any) -> Iterator[int]:
    """A deleted player's name is kept only until an admin has read what was reported."""
    spent = Report.objects.filter(player=None, handled_at__isnull=False)
    return delete_in_batches(spent, among=spent)
