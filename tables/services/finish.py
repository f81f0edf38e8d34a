"""What is written when a match ends, inside the transaction of its last move."""

from django.utils import timezone

from tables.models import Seat, Table
from tables.rules.match import Match, places_of
from tables.state import TableState


def record_results(table: TableState, match: Match) -> None:
    Table.objects.filter(pk=table.id).update(finished_at=timezone.now())
    totals = match.totals
    for number, (total, place) in enumerate(zip(totals, places_of(totals), strict=True)):
        Seat.objects.filter(table_id=table.id, number=number).update(total=total, place=place)
