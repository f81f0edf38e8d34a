"""Looking after reviews when something happens to their player, or to the clock."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested, player_deleting
from tables.review import services
from tables.review.models import Review
from tables.store import signals
from tables.store.personal_data import with_former_guests
from tables.store.rewinding import bring_forward

player_deleting.connect(services.forget)


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    """Findings hold cards: the player's own, from finished matches."""
    rows = Review.objects.filter(seat__player__in=with_former_guests(player)).order_by("pk")
    return {"reviews": list(rows.values("findings", code=F("seat__table__code")))}


@receiver(signals.clock_set_back)
def _bring_forward(**_signal: Any) -> None:
    bring_forward(Review.objects.all(), "due_at", furthest=services.LEASE)
