"""A player's lines, when they are merged or ask for their data. Deleting them deletes the lines."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import data_requested
from tables.chat.models import ChatLine
from tables.chat.queries import kept_lines
from tables.store import signals


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    lines = kept_lines().filter(player=player).order_by("pk")
    return {"chat": list(lines.values("text", "created_at"))}


@receiver(signals.seats_handed_over)
def _hand_over(guest: Player, account: Player, **_signal: Any) -> None:
    taken = ChatLine.objects.filter(player=account).values("key")
    ChatLine.objects.filter(player=guest).exclude(key__in=taken).update(player=account)


@receiver(signals.clock_set_back)
def _bring_forward(**_signal: Any) -> None:
    now = timezone.now()
    ChatLine.objects.filter(created_at__gt=now).update(created_at=now)
