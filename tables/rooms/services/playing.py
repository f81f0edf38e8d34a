"""A room's tables: opening the next, and keeping their results."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from tables.kinds import Kind
from tables.models import Seat
from tables.pages.table_limits import require_no_older_process
from tables.rooms import limits
from tables.rooms.models import Member, Room, RoomResult, RoomTable
from tables.rooms.queries.glances import glances, setup_of
from tables.rooms.queries.membership import belonging, member_ids, room_for_member
from tables.rooms.queries.standings import finished_tables
from tables.rooms.services.membership import join, locked
from tables.state import LIVE_STAGES, Rematch, Stage, TableState
from tables.steps.lineup import Lineup, next_lineup
from tables.steps.refusals import Refusal, RefusedError
from tables.steps.seating import close
from tables.store import live, seating
from tables.store.writes import change


def play(room_id: int, player: Player) -> TableState:
    """The room's unfinished table, or else its next, with the player seated there or in line."""
    join(room_id, player.pk)
    with transaction.atomic():
        room, glance = locked(room_id), glances([room_id])[room_id]
        if room.table_id and glance.table_for(player.pk):
            try:
                table = seating.sit_or_wait(live.load(room.table_id), player)
                if table.stage in LIVE_STAGES:
                    return table
            except RefusedError as error:
                # That one means that it has ended this very moment, or is damaged.
                if error.refusal is not Refusal.STARTED:
                    raise
        elif room.table_id and glance.table:
            change(live.load(room.table_id), lambda t: close(t) if t.stage is Stage.SEATING else t)
            return _open_next(room, player, keeps_seats=False)
        return _open_next(room, player, keeps_seats=True)


def next_in_its_room(table: TableState, player: Player) -> TableState | None:
    """What a rematch comes to at a room's table. None at any other."""
    if not (table.room_id and RoomTable.objects.filter(table_id=table.id).exists()):
        return None
    if room_for_member(table.room_id, player.pk) is None:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    return play(table.room_id, player)


@transaction.atomic
def choose_game(
    room_id: int, player: Player, variant: str, choices: dict[str, str], level: str
) -> bool:
    """For the next table. False if an open one, at which others sit or play, goes on meanwhile."""
    room = locked(room_id)
    join(room_id, player.pk)
    if (room.variant, room.choices, room.level) == (variant, choices, level):
        return True
    Room.objects.filter(pk=room_id).update(variant=variant, choices=choices, level=level)

    def close_if_alone(table: TableState) -> TableState:
        alone = set(table.people()) <= {table.seat_of(player.pk)}
        return close(table) if table.stage is Stage.SEATING and alone else table

    if room.table_id:
        change(live.load(room.table_id), close_if_alone)
    return glances([room_id])[room_id].table_for(player.pk) is None


def record(table: TableState, seats: Sequence[Seat]) -> None:
    """`seats` are a finished table's rows, with their results."""
    if (link := RoomTable.objects.filter(table_id=table.id).first()) is None:
        return
    for side in table.ruleset.sides:
        rows = [seat for seat in seats if seat.number in side]
        members = [
            Member.objects.get_or_create(room_id=link.room_id, player_id=pk)[0]
            for seat in rows
            if (pk := seat.player_id)
        ]
        if members:
            RoomResult.objects.create(
                match=link,
                member=members[0],
                partner=next(iter(members[1:]), None),
                place=rows[0].place or 0,
                total=rows[0].total or 0,
            )


def _open_next(room: Room, player: Player, *, keeps_seats: bool) -> TableState:
    require_no_older_process()
    setup, asker = setup_of(room).setup, live.as_occupant(player)
    recent = finished_tables(room.pk).filter(finished_at__gt=timezone.now() - limits.SEATS_KEPT)
    last = live.load(row.pk) if (row := recent.only("pk").first()) else None
    lineup = Lineup((asker, *(None,) * (setup.ruleset.seats - 1)))
    if last and keeps_seats:
        idle = (
            belonging()
            .filter(
                room=room, idle_at__gt=timezone.now() - limits.HERE_WITHIN, player__banned_at=None
            )
            .order_by("pk")
        )
        waiting = [
            live.as_occupant(each.player) for each in idle.select_related("player") if each.player
        ]
        lineup = next_lineup(
            _with_only(last, member_ids(room.pk)), asker, len(lineup.seats), waiting
        )
    seats = [each._replace(bot=room.level) if each and each.bot else each for each in lineup.seats]
    table = seating.open_table(
        Kind.PRIVATE,
        setup.ruleset,
        setup.length,
        tuple(seats),
        relaxed=setup.relaxed,
        clock=setup.clock,
        host_seat=lineup.host_seat,
        bot_level=room.level,
        follows=last.id if last else 0,
        latecomers=lineup.latecomers,
        room_id=room.pk,
    )
    RoomTable.objects.create(table_id=table.id, room=room)
    Room.objects.filter(pk=room.pk).update(table_id=table.id)
    if last:
        invited = frozenset(each.player_id for each in seats if each and each.player_id)
        following = Rematch(table.stage, invited)
        change(last, lambda t: t._replace(rematch_code=table.code, rematch=following))
    return table


def _with_only(table: TableState, player_ids: set[int]) -> TableState:
    """As if nobody else had been there."""
    return table._replace(
        seats=tuple(
            each if each and (each.bot or each.player_id in player_ids) else None
            for each in table.seats
        ),
        latecomers=tuple(each for each in table.latecomers if each.player_id in player_ids),
    )
