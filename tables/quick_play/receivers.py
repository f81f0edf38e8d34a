"""Looking after tickets when something happens to their player, their table or the clock."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_withdrawn
from tables.quick_play import services
from tables.quick_play.models import Ticket
from tables.state import LIVE_STAGES, Stage
from tables.store import signals
from tables.store.pruning import delete_in_batches
from tables.store.rewinding import bring_forward

TICKETS_KEPT = timedelta(hours=1)


@receiver(player_withdrawn)
def _leave_queue(player: Player, **_signal: Any) -> None:
    services.give_up(player)


@receiver(signals.table_ended_unrated)
def _release(table_id: int, **_signal: Any) -> None:
    Ticket.objects.filter(table_id=table_id).delete()


@receiver(signals.seats_handed_over)
def _hand_over(guest: Player, account: Player, **_signal: Any) -> None:
    """A running quick match goes on barring a second, unless the account has one of its own."""
    running = Ticket.objects.filter(player=guest, table__stage__in=LIVE_STAGES)
    if running.exists():
        Ticket.objects.filter(player=account).exclude(table__stage__in=LIVE_STAGES).delete()
        with suppress(IntegrityError), transaction.atomic():
            running.update(player=account)
    Ticket.objects.filter(player=guest).delete()


@receiver(signals.clock_set_back)
def _bring_forward(**_signal: Any) -> None:
    bring_forward(Ticket.objects.filter(table=None), "joined_at", "seen_at")


@receiver(signals.keepers_requested, sender=Player)
def _keep_guest(**_signal: Any) -> Exists:
    return Exists(Ticket.objects.filter(player=OuterRef("pk")))


@receiver(signals.pruning_starts)
def _prune(**_signal: Any) -> Iterator[int]:
    stale = Ticket.objects.filter(
        Q(table=None) | Q(table__stage__in=(Stage.OVER, Stage.CLOSED)),
        seen_at__lt=time.time() - TICKETS_KEPT.total_seconds(),
    )
    return delete_in_batches(stale, among=Ticket.objects.all())
