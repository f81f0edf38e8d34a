"""A match of one person against bots waits while no page of theirs is in sight.

It is then *suspended*: on a break with no deadline, so that no step, timer or sweeper touches it.
"""

from tables.state import Lapse, TableState
from tables.steps.dealing import deal_next
from tables.steps.pace import NONCE_WAIT, Moment
from tables.steps.seating import close
from tables.steps.turns import restart_clock

# In seconds.
LONGEST_SUSPENSION = 7 * 24 * 60 * 60
# Only a process that has the player's page in sight meets a deadline. After this long, none has.
UNCLAIMED_AFTER = 3


def suspend(table: TableState, moment: Moment) -> TableState:
    if not table.needs_sight:
        return table
    break_ends = table.deadline if table.on_break else None
    return table._replace(
        suspended_at=moment.now, break_ends=break_ends, on_break=True, deadline=None
    )


def suspend_if_unclaimed(table: TableState, moment: Moment) -> TableState:
    unclaimed = table.deadline is not None and moment.now >= table.deadline + UNCLAIMED_AFTER
    return suspend(table, moment) if unclaimed else table


def come_into_sight(table: TableState, moment: Moment) -> TableState:
    """Play goes on with a whole clock, or the player's own break does if it has time left."""
    if not table.suspended:
        return _top_up(table, moment)
    if (expired := expire(table, moment)) is not table:
        return expired
    break_ends = table.break_ends
    table = table._replace(suspended_at=None, break_ends=None)
    if break_ends and moment.now < break_ends:
        return table._replace(deadline=break_ends)
    table = table._replace(on_break=False)
    if table.match is None:
        if None not in table.nonces:
            return deal_next(table, moment)
        return table._replace(deadline=moment.now + NONCE_WAIT + moment.pace.arrival_wait(1))
    return restart_clock(table, table.match, moment)


def expire(table: TableState, moment: Moment) -> TableState:
    if table.suspended_at is None or moment.now < table.suspended_at + LONGEST_SUSPENSION:
        return table
    return close(table)._replace(lapse=Lapse.EXPIRED)


def crowd_out(table: TableState) -> TableState:
    return close(table)._replace(lapse=Lapse.CROWDED_OUT) if table.suspended else table


def _top_up(table: TableState, moment: Moment) -> TableState:
    """A page can go and return unnoticed. Waiting for half the time makes this a rare write."""
    if not table.needs_sight or table.on_break or not table.match or table.deadline is None:
        return table
    reading_score = table.to_act is None and not any(each.ready for each in table.attendance)
    running_out = moment.now > (table.opens_at + table.deadline) / 2
    if running_out and (reading_score or table.waits_for_person):
        return restart_clock(table, table.match, moment)
    return table
