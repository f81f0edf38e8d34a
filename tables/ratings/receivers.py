"""Rating a match as it ends, and giving out ratings when the core asks."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested
from tables.models import Seat
from tables.ratings import skill
from tables.ratings.models import Rating
from tables.ratings.queries.seats import seat_ratings
from tables.ratings.results import skills_after
from tables.rules.match import Match
from tables.state import TableState
from tables.store import signals

signals.ratings_requested.connect(seat_ratings)


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    rows = Rating.objects.filter(player=player).order_by("variant")
    columns = ("variant", "provisional", "matches", "mu", "sigma")
    return {"ratings": list(rows.values(*columns, rating=F("shown")))}


@receiver(signals.match_ended)
def _rate_if_rated(table: TableState, match: Match, seats: list[Seat], **_signal: Any) -> None:
    if table.rated:
        _rate(seats, match)


def _rate(seats: list[Seat], match: Match) -> None:
    variant = match.ruleset.key
    rows = _locked_ratings([seat.player_id for seat in seats if seat.player_id], variant)
    before = [_skill(seat, rows.get(seat.player_id), variant) for seat in seats]
    leavers = [seat.number for seat in seats if seat.leaver]
    bots = [seat.number for seat in seats if seat.bot]
    after = skills_after(match.ruleset, before, match.places, leavers, bots)
    for seat, old, new in zip(seats, before, after, strict=True):
        if row := rows.get(seat.player_id):
            row.mu, row.sigma, row.shown, row.provisional = *new, new.shown, new.provisional
            row.matches += 1
            row.save()
            seat.rating_before, seat.rating_after = old.shown, new.shown
            seat.provisional = new.provisional


def _locked_ratings(player_ids: list[int], variant: str) -> dict[int | None, Rating]:
    """Made and locked in the order of the ids, so that two endings never wait for each other."""
    new = skill.Skill()
    Rating.objects.bulk_create(
        [
            Rating(player_id=pk, variant=variant, mu=new.mu, sigma=new.sigma, shown=new.shown)
            for pk in sorted(player_ids)
        ],
        ignore_conflicts=True,
    )
    rows = Rating.objects.filter(player_id__in=player_ids, variant=variant).order_by("player_id")
    return {row.player_id: row for row in rows.select_for_update()}


def _skill(seat: Seat, row: Rating | None, variant: str) -> skill.Skill:
    if seat.bot:
        return skill.bot_skill(seat.bot, variant)
    # A deleted player's rating went with them, so their seat counts as a newcomer's.
    return skill.Skill(row.mu, row.sigma) if row else skill.Skill()
