"""What is written when a match ends, inside the transaction of its last move.

Only the writer whose version matched gets here, so a match ends exactly once.
"""

from django.utils import timezone

from tables.models import Seat, Table
from tables.rules.match import Match
from tables.rules.scoring import safe_tricks, side_tricks
from tables.state import TableState, Takeover
from tables.steps import conduct
from tables.store.signals import match_ended

_RESULT_COLUMNS = (
    *("finished_at", "total", "place", "deals", "tricks", "bids", "bids_made", "leaver"),
    *("rating_before", "rating_after", "provisional", "joined_in"),
)


def record_results(table: TableState, match: Match) -> None:
    now = timezone.now()
    Table.objects.filter(pk=table.id).update(finished_at=now)
    # The rows, not `table.seats`: a player may have been deleted or merged a moment ago.
    seats = list(Seat.objects.filter(table_id=table.id).order_by("number"))
    turns = conduct.fewest_turns(match.ruleset, len(match.results))
    for seat in seats:
        seat.finished_at = now
        seat.leaver = conduct.is_leaver(seat.left, table.attendance[seat.number], turns)
        _note_play(seat, match, [each for each in table.takeovers if each.seat == seat.number])
    match_ended.send(None, table=table, match=match, seats=seats)
    Seat.objects.bulk_update(seats, _RESULT_COLUMNS)


def record_leavers(table: TableState) -> None:
    """A match that everyone has left has no result, but it was still left."""
    Seat.objects.filter(table_id=table.id, left=True).update(leaver=True)


def _note_play(seat: Seat, match: Match, takeovers: list[Takeover]) -> None:
    """A latecomer has the seat's place and total, but only their own whole deals in its figures."""
    number, results, ruleset = seat.number, match.results, match.ruleset
    for last in takeovers[-1:]:
        seat.joined_in, results = last.deal, results[last.deal - (last.move == 1) :]
    made = [
        side_tricks(ruleset, result.tricks, number) in safe_tricks(ruleset, bid)
        for result in results
        if (bid := result.bids[number]) is not None
    ]
    seat.total, seat.place = match.totals[number], match.places[number]
    seat.deals = len(results)
    seat.tricks = sum(side_tricks(ruleset, result.tricks, number) for result in results)
    seat.bids, seat.bids_made = len(made), sum(made)
