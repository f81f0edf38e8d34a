"""The established ratings of one game, best first. Equal ratings share a rank."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from tables.ratings.models import Rating

PAGE_SIZE = 25


class Entry(NamedTuple):
    rank: int
    player_id: int
    name: str
    rating: int
    matches: int


class Standing(NamedTuple):
    rating: Rating
    # Both None for someone who is not on the leaderboard.
    rank: int | None = None
    page: int | None = None


def page_of(variant: str, number: int) -> tuple[list[Entry], bool]:
    """A page's entries, and whether more follow. Nothing counts the whole board."""
    start = (number - 1) * PAGE_SIZE
    # The index alone finds the page, so the rows before it are never joined to their players.
    wanted = _ranked(variant).values("pk")[start : start + PAGE_SIZE + 1]
    rows = list(
        Rating.objects.filter(pk__in=wanted)
        .order_by("-shown", "player_id")
        .values_list("player_id", "player__name", "shown", "matches")
    )
    entries: list[Entry] = []
    for position, (player_id, name, shown, matches) in enumerate(rows[:PAGE_SIZE], start + 1):
        if not entries:
            rank = 1 + _ranked(variant).filter(shown__gt=shown).count()
        elif shown < entries[-1].rating:
            rank = position
        entries.append(Entry(rank, player_id, name, shown, matches))
    return entries, len(rows) > PAGE_SIZE


def standing_of(player: Player, variant: str) -> Standing | None:
    """None until the player's first rated match at this game."""
    rating = Rating.objects.filter(player=player, variant=variant).first()
    return _standing(player, rating) if rating else None


def standings_of(player: Player) -> dict[str, Standing]:
    """By game, for those in which the player has had a rated match."""
    return {row.variant: _standing(player, row) for row in Rating.objects.filter(player=player)}


def _standing(player: Player, rating: Rating) -> Standing:
    if rating.provisional or player.banned_at:
        return Standing(rating)
    better = Q(shown__gt=rating.shown)
    ahead = (
        _ranked(rating.variant)
        .filter(shown__gte=rating.shown)
        .aggregate(
            better=Count("shown", filter=better),
            listed=Count("shown", filter=better | Q(player_id__lt=player.pk)),
        )
    )
    return Standing(rating, 1 + ahead["better"], 1 + ahead["listed"] // PAGE_SIZE)


def _ranked(variant: str) -> QuerySet[Rating]:
    return (
        Rating.objects.filter(variant=variant, provisional=False)
        .exclude(player__in=Player.objects.filter(banned_at__isnull=False))
        .order_by("-shown", "player_id")
    )
