"""Matches that wait for their player: stopping them, going on with them and closing them."""

from django.db import transaction
from django.db.models import QuerySet

from tables.kinds import ONE_TRY_KINDS
from tables.models import Table
from tables.state import TableState
from tables.steps import suspension
from tables.store import live, meters
from tables.store.clock import this_moment
from tables.store.writes import Step, change

# For each player. One more closes the one that has waited longest.
MOST_SUSPENDED = 5
EXPIRED_AT_ONCE = 20


def suspended_tables() -> QuerySet[Table]:
    return Table.objects.filter(live.SUSPENDED)


def suspend(known: TableState) -> TableState:
    """Unless it has moved on since `known`, which shows that it is in sight elsewhere."""
    return _suspend(
        known, lambda t: suspension.suspend(t, this_moment()) if t.version == known.version else t
    )


def suspend_if_unclaimed(known: TableState) -> TableState:
    latest = live.reload(known)
    return _suspend(latest, lambda table: suspension.suspend_if_unclaimed(table, this_moment()))


def come_into_sight(known: TableState) -> TableState:
    return _counted(known, lambda table: suspension.come_into_sight(table, this_moment()))


def close_expired() -> None:
    since = this_moment().now - suspension.LONGEST_SUSPENSION
    expired = suspended_tables().filter(suspended_at__lte=since)
    for table_id in expired.values_list("pk", flat=True)[:EXPIRED_AT_ONCE]:
        _counted(live.load(table_id), lambda table: suspension.expire(table, this_moment()))


def _suspend(known: TableState, step: Step) -> TableState:
    table = _counted(known, step)
    for player_id in [each.player_id for each in table.seats if each and each.player_id]:
        if table.suspended:
            own = suspended_tables().filter(seats__player_id=player_id, seats__finished_at=None)
            own = own.exclude(kind__in=ONE_TRY_KINDS)
            oldest = own.order_by("-suspended_at").values_list("pk", flat=True)[MOST_SUSPENDED:]
            for table_id in oldest:
                _counted(live.load(table_id), suspension.crowd_out)
    return table


def _counted(known: TableState, step: Step) -> TableState:
    event = ""

    def noting(table: TableState) -> TableState:
        # Only the last try is stored.
        nonlocal event
        after, event = step(table), ""
        if after.suspended != table.suspended:
            event = after.lapse or ("began" if after.suspended else "resumed")
        return after

    stored = change(known, noting)
    if event:
        transaction.on_commit(meters.WAITS.labels(event).inc)
    return stored
