"""What is happening in rooms now. Any number of rooms take four queries."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.faces import face_of
from accounts.prepared import Slot, prepared
from tables.models import Latecomer, Seat, Table
from tables.pages.setup_form import SetupForm
from tables.pages.setups import Setup
from tables.rooms.limits import DESERTED_AFTER, HERE_WITHIN, LONGEST_HOLD_UP
from tables.rooms.models import Member, Room
from tables.rooms.queries.membership import belonging
from tables.rules.ruleset import RULESETS
from tables.state import LIVE_STAGES, Occupant, Stage


class Person(NamedTuple):
    player_id: int
    name: str
    face: str
    here: bool


class OpenTable(NamedTuple):
    code: str
    variant: str
    gathering: bool
    seats: tuple[Occupant | None, ...]
    # The ids of those in line.
    waiting: tuple[int, ...]
    # It has waited so long for its own people that anyone else gets a new table.
    stalled: bool


class Glance(NamedTuple):
    code: str
    name: str
    owner_id: int | None
    # Of its next table.
    setup: Setup
    members: tuple[Person, ...]
    table: OpenTable | None
    # Its latest table's, finished or not.
    table_id: int | None

    @property
    def here(self) -> list[Person]:
        return [each for each in self.members if each.here]

    def has_member(self, player_id: int | None) -> bool:
        return any(each.player_id == player_id for each in self.members)

    def table_for(self, player_id: int | None) -> OpenTable | None:
        table = self.table
        if table and table.stalled:
            seated = player_id and any(each and each.player_id == player_id for each in table.seats)
            return table if seated else None
        return table


def setup_of(room: Room) -> SetupForm:
    return _read_setup(room.variant, tuple(room.choices.items()))


@lru_cache(maxsize=1000)
def _read_setup(variant: str, choices: tuple[tuple[str, str], ...]) -> SetupForm:
    """Every open room is looked at each second."""
    return SetupForm(RULESETS[variant], dict(choices))


def glances(room_ids: Collection[int]) -> dict[int, Glance]:
    rooms = list(Room.objects.filter(pk__in=room_ids))
    members, since = defaultdict(list), timezone.now() - HERE_WITHIN
    rows = belonging().filter(room_id__in=room_ids).order_by("pk")
    for room_id, pk, name, face, seen_at in rows.values_list(
        "room_id", "player_id", "player__name", "player__chosen_face", "seen_at"
    ):
        members[room_id].append(Person(pk, name, face_of(pk, face), seen_at > since))
    tables = _open_tables([room.table_id for room in rooms if room.table_id])
    return {
        room.pk: Glance(
            *(room.code, room.name, room.owner_id, setup_of(room).setup, tuple(members[room.pk])),
            *(tables.get(room.table_id or 0), room.table_id),
        )
        for room in rooms
    }


def rooms_of(player_id: int | None) -> list[Glance]:
    """With their other members. The busiest come first, and then the one visited last."""
    if player_id is None:
        return []
    ids = [pk for (pk,) in _room_ids(player_id)]
    found = glances(ids) if ids else {}
    listed = [
        room._replace(members=tuple(each for each in room.members if each.player_id != player_id))
        for pk in ids
        if (room := found.get(pk))
    ]
    return sorted(listed, key=lambda room: -len(room.here))


@prepared
def _room_ids(player_id: Slot) -> QuerySet[Member, Any]:
    return belonging().filter(player_id=player_id).order_by("-seen_at").values_list("room_id")


def _open_tables(table_ids: Collection[int]) -> dict[int, OpenTable]:
    live = Table.objects.filter(pk__in=table_ids, stage__in=LIVE_STAGES)
    seats: dict[tuple[int, int], Occupant] = {}
    rows = Seat.objects.filter(table__in=live).select_related("player", "table")
    tables, deserted = {}, defaultdict[int, int](int)
    deserted_since = (timezone.now() - DESERTED_AFTER).timestamp()
    for row in rows.defer("table__state", "table__seed"):
        name, face = (row.player.name, row.player.chosen_face) if row.player else ("", "")
        person = Occupant(row.player_id, name, row.bot, row.reserved, row.left, face=face)
        seats[row.table_id, row.number], tables[row.table_id] = person, row.table
        deserted[row.table_id] += not row.bot and (row.seen_at or 0) < deserted_since
    lines = Latecomer.objects.filter(table_id__in=tables).order_by("pk")
    waiting = list(lines.values_list("table_id", "player_id"))
    stalled_since = (timezone.now() - LONGEST_HOLD_UP).timestamp()
    return {
        pk: OpenTable(
            table.code,
            table.variant,
            table.stage == Stage.SEATING,
            tuple(seats.get((pk, seat)) for seat in range(RULESETS[table.variant].seats)),
            tuple(player_id for table_id, player_id in waiting if table_id == pk),
            deserted[pk] == RULESETS[table.variant].seats
            if table.stage == Stage.SEATING
            else table.suspended_at is not None and table.suspended_at < stalled_since,
        )
        for pk, table in tables.items()
    }
