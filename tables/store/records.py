"""A finished match as a record."""

from typing import Any

from tables.models import PlayedDeal, Table
from tables.rules.cards import seat_after
from tables.rules.record import Record, RecordedDeal, Shuffle, write_record
from tables.rules.shuffle import commitment_to, deal_hands, first_dealer
from tables.state import Stage, TableState


def record_of(table: TableState) -> Record | None:
    """None until the match is over, since a record gives away the seed and every hand."""
    if table.stage is not Stage.OVER:
        return None
    seed, salt = table.seed, table.salt
    deals = tuple(
        RecordedDeal(
            dealer=seat_after(first_dealer(seed, salt), row.number - 1),
            hands=deal_hands(seed, salt, row.number),
            moves=tuple(row.moves.split()),
            automatic=tuple(row.automatic),
        )
        for row in PlayedDeal.objects.filter(table_id=table.id).order_by("number")
    )
    return Record(table.ruleset, table.length, deals, Shuffle(commitment_to(seed), seed, salt))


def download_of(table: TableState) -> dict[str, Any] | None:
    """The record as JSON data, with the players and the date."""
    record = record_of(table)
    if record is None:
        return None
    finished_at = Table.objects.values_list("finished_at", flat=True).get(pk=table.id)
    players = [
        {"name": occupant.name or None, "bot": occupant.bot or None}
        for occupant in table.seats
        if occupant
    ]
    return write_record(record) | {"players": players, "date": finished_at}
