"""Telling the database who has a waiting room open on this process."""

from tables.runtime.audiences import watched
from tables.runtime.database import in_database
from tables.state import Stage
from tables.store import waiting

LOOK_EVERY = 2


async def look_round() -> None:
    gathering = {pk: each for pk, each in watched.items() if each.table.stage is Stage.SEATING}
    here = {pk: seated for pk, each in gathering.items() if (seated := each.seated_viewers())}
    seen = {
        pk: {viewer.player_id for viewer in each.viewers if viewer.player_id}
        for pk, each in gathering.items()
        if pk in here or each.table.latecomers
    }
    if seen:
        await in_database(waiting.note_here, seen)
    for pk, seated in here.items():
        if len(seated) < len((table := gathering[pk].table).people()):
            await in_database(waiting.go_on_without_the_gone, table, seated)
