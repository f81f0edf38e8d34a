"""What is written when a match ends, inside the transaction of its last move.

Only the writer whose version matched gets here, so a match is rated exactly once.
"""

from collections.abc import Sequence

from django.utils import timezone

from tables.models import Seat, Table
from tables.ratings import skill
from tables.ratings.models import Rating
from tables.rules.match import Match
from tables.rules.scoring import side_tricks
from tables.state import TableState
from tables.steps import conduct

_RESULT_COLUMNS = (
    *("finished_at", "total", "place", "deals", "tricks", "bids", "bids_made", "leaver"),
    *("rating_before", "rating_after", "provisional"),
)


def record_results(table: TableState, match: Match) -> None:
    now = timezone.now()
    Table.objects.filter(pk=table.id).update(finished_at=now)
    # The rows, not `table.seats`: a player may have been deleted or merged a moment ago.
    seats = list(Seat.objects.filter(table_id=table.id).order_by("number"))
    for seat in seats:
        seat.finished_at = now
        seat.leaver = conduct.is_leaver(seat.left, table.attendance[seat.number])
        _note_play(seat, match)
    if table.rated:
        _rate(seats, table.ruleset.key, match.totals)
    Seat.objects.bulk_update(seats, _RESULT_COLUMNS)


def record_leavers(table: TableState) -> None:
    """A match that everyone has left has no result, but it was still left."""
    Seat.objects.filter(table_id=table.id, left=True).update(leaver=True)


def _note_play(seat: Seat, match: Match) -> None:
    number, results, ruleset = seat.number, match.results, match.ruleset
    made = [
        side_tricks(ruleset, result.tricks, number) >= bid
        for result in results
        if (bid := result.bids[number]) is not None
    ]
    seat.total, seat.place = match.totals[number], match.places[number]
    seat.deals, seat.tricks = len(results), sum(result.tricks[number] for result in results)
    seat.bids, seat.bids_made = len(made), sum(made)


def _rate(seats: list[Seat], variant: str, totals: Sequence[int]) -> None:
    rows = _locked_ratings([seat.player_id for seat in seats if seat.player_id], variant)
    before = [_skill(seat, rows.get(seat.player_id), variant) for seat in seats]
    after = skill.rate(before, skill.rated_places(totals, [seat.leaver for seat in seats]))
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
