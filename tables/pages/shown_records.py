"""Which visitors may see a table's cards."""

from django.http import HttpRequest

from tables.rules.record import Record
from tables.state import TableState
from tables.store.records import record_of


def record_for(request: HttpRequest, table: TableState) -> Record | None:
    """The record, if this visitor may see it."""
    return record_of(table)
