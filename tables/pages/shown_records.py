"""Which visitors may see a table's cards."""

from django.http import HttpRequest

from accounts.identity import current_player
from tables.rules.record import Record
from tables.state import TableState
from tables.store.onlookers import may_look
from tables.store.records import record_of


def visitor_may_look(request: HttpRequest, table: TableState) -> bool:
    player = current_player(request) if table.policy.shared_cards else None
    return may_look(table, player.pk if player else None)


def record_for(request: HttpRequest, table: TableState) -> Record | None:
    """The record, if this visitor may see it."""
    return record_of(table) if visitor_may_look(request, table) else None
