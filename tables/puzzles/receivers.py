"""Looking after a player's tries when they sign in, ask for their data or stay away."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested
from tables.puzzles.models import PuzzleTry
from tables.store import signals
from tables.store.personal_data import with_former_guests


@receiver(signals.seats_handed_over)
def _hand_over(guest: Player, account: Player, **_signal: Any) -> None:
    """Where both have tried a puzzle, the account's try stands."""
    tries = PuzzleTry.objects.filter(player=guest)
    tries.filter(puzzle__in=account.puzzle_tries.values("puzzle")).delete()
    tries.update(player=account)


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    rows = PuzzleTry.objects.filter(player__in=with_former_guests(player)).order_by("pk")
    return {"puzzles": list(rows.values("puzzle", "puzzle_rating", "solved", "created_at"))}


@receiver(signals.keepers_requested, sender=Player)
def _keep_solvers(**_signal: Any) -> Exists:
    return Exists(PuzzleTry.objects.filter(player=OuterRef("pk"), solved=True))
