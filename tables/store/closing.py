"""Ending a table with no result."""

from django.db import transaction

from tables.models import SET_ASIDE, Table
from tables.state import LIVE_STAGES
from tables.steps.seating import close
from tables.store import live
from tables.store.signals import table_ended_unrated
from tables.store.writes import change


@transaction.atomic
def end_unrated(table_id: int) -> bool:
    """False if the table had already ended. No seat gets a result, so nobody is a leaver."""
    # The lock keeps a last move, or another admin, from ending it between here and the change.
    row = Table.objects.select_for_update().get(pk=table_id)
    if row.stage not in LIVE_STAGES and row.deadline != SET_ASIDE:
        return False
    change(live.load(table_id), close)
    # Nor does it count among the day's rated meetings of its players, or among the stuck tables.
    Table.objects.filter(pk=table_id).update(rated=False, deadline=None)
    table_ended_unrated.send(None, table_id=table_id)
    return True
