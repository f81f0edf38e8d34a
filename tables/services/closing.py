"""Ending a table with no result."""

import logging

from django.db import DatabaseError, transaction

from tables.models import Table, Ticket
from tables.queries import live
from tables.services.writes import change
from tables.state import LIVE_STAGES, Stage, TableState
from tables.steps.seating import close

logger = logging.getLogger(__name__)


@transaction.atomic
def end_unrated(table_id: int) -> bool:
    """False if the table had already ended. No seat gets a result, so nobody is a leaver."""
    # The lock keeps a last move, or another admin, from ending it between here and the change.
    row = Table.objects.select_for_update().get(pk=table_id)
    if row.stage not in LIVE_STAGES:
        return False
    change(_readable(row), close)
    # Nor does it count among the day's rated meetings of its players.
    Table.objects.filter(pk=table_id).update(rated=False)
    Ticket.objects.filter(table_id=table_id).delete()
    return True


def _readable(row: Table) -> TableState:
    """A table may be stuck because its state cannot be read. It then ends without its match."""
    try:
        return live.load(row.pk)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Table %s is being ended with an unreadable state", row.pk)
        return live.blank(row)._replace(
            version=row.version, stage=Stage(row.stage), seats=live.occupants(row.pk)
        )
