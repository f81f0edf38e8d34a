"""Thinking out an expert's move during its pause, once for this process's timer and sweeper."""

import asyncio
import time
from weakref import WeakValueDictionary

from tables.perspective import Perspective, perspective
from tables.runtime import thinking
from tables.state import TableState
from tables.steps import deadlines
from tables.store.play import Decision

# A process's first moves wait this long for its first worker, if their pauses are shorter.
FIRST_START = 3

# By table and turn, for as long as someone keeps the task.
_decisions: WeakValueDictionary[tuple[int, int], asyncio.Task[Decision]] = WeakValueDictionary()


def think_ahead(table: TableState) -> asyncio.Task[Decision] | None:
    """The coming decision, if an expert is to act. Keep it until the deadline has been met."""
    if table.deadline is None or not deadlines.has_expert(table):
        return None
    thinking.warm()
    if table.match is None or not deadlines.expert_is_to_act(table):
        return None
    if (task := _decisions.get((table.id, table.turn))) is None:
        started = min(thinking.pool().first_started or 0, time.time())
        until = max(table.deadline, time.time() + thinking.PATIENCE, started + FIRST_START)
        task = asyncio.create_task(_decide(table, perspective(table.match, table.to_act), until))
        _decisions[table.id, table.turn] = task
    return task


async def _decide(table: TableState, view: Perspective, until: float) -> Decision:
    unattended = all(table.bot_plays(seat) for seat in table.people())
    thought = await thinking.think(view, deadlines.bot_seed(table), until, gives_way=unattended)
    return Decision(table.turn, *thought)
