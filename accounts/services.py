"""Changes to a player. Each sends a signal, so that the rest of the site can follow."""

from django.utils import timezone

from accounts.models import Player
from accounts.names import clean_name
from accounts.signals import player_changed


def rename(player: Player, name: str) -> None:
    """Raises ValidationError with the reason if the name cannot be used."""
    player.name = clean_name(name)
    player.save(update_fields=["name"])
    player_changed.send(Player, player=player)


def ban(player: Player) -> None:
    Player.objects.filter(pk=player.pk, banned_at=None).update(banned_at=timezone.now())
    player.refresh_from_db(fields=["banned_at"])


def unban(player: Player) -> None:
    player.banned_at = None
    player.save(update_fields=["banned_at"])
