"""Seats that change hands at a private table."""

from contextlib import suppress

from django.db import transaction

from accounts.introductions import carry_over
from accounts.models import Player
from tables.rooms.services.membership import locked, pass_on
from tables.state import SeatRequest, TableState
from tables.steps import seat_requests, takeovers
from tables.steps.refusals import RefusedError
from tables.steps.seating import step_out_of_line
from tables.store import live
from tables.store.clock import this_moment
from tables.store.writes import change


def take_seat(known: TableState, player: Player, seat: int | None = None) -> TableState:
    person = live.as_occupant(player)
    return change(known, lambda table: takeovers.take_seat(table, person, this_moment(), seat))


def only_watch(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: step_out_of_line(table, player_id))


def ask_for_seat(known: TableState, player: Player, holder_id: int) -> TableState:
    person = live.as_occupant(player)
    return change(known, lambda table: seat_requests.ask(table, person, holder_id))


def keep_seat(known: TableState, player_id: int | None, asker_id: int, seat: int) -> TableState:
    def step(table: TableState) -> TableState:
        request = seat_requests.request_for(table, player_id, asker_id, seat)
        return seat_requests.refuse(table, request)

    return change(known, step)


def give_seat(known: TableState, player_id: int | None, asker_id: int, seat: int) -> TableState:
    """The asker gets the seat, the name and the place in this table's room, and nothing else.

    A host's word is not enough for the guest's other tables and rooms.
    """
    request = SeatRequest(asker_id, 0)

    def step(table: TableState) -> TableState:
        nonlocal request
        request = seat_requests.request_for(table, player_id, asker_id, seat)
        return seat_requests.grant(table, request, this_moment())

    with transaction.atomic():
        with suppress(RefusedError):  # The table may have no room.
            locked(known.room_id)
        table = change(known, step)
        players = Player.objects.in_bulk([request.holder_id, asker_id])
        old, new = players.get(request.holder_id), players.get(asker_id)
        if old and new and table.room_id:
            pass_on(table.room_id, old, new, with_ownership=player_id == old.pk)
    if old and new:
        carry_over(old, new)
    return table
