"""Released calls whose work is shared out among features still do all of it."""

import asyncio
from importlib import import_module
from unittest.mock import AsyncMock

import pytest

from tables.quick_play import services
from tables.quick_play.models import Ticket
from tables.rules.ruleset import CLASSIC
from tables.steps.seating import close
from tables.store import live
from tables.talk.phrases import Phrase
from tests.store.rows import new_players, started

pytestmark = pytest.mark.django_db


def test_withdrawing_gives_up_the_seat_and_the_place_in_the_queue():
    [player] = new_players(1)
    started([player])
    services.join(player, CLASSIC)
    import_module("tables.services.players").withdraw(player)
    assert not live.tables_of(player).exists() and not Ticket.objects.exists()


def test_personal_data_has_every_part():
    data = import_module("tables.queries.personal_data").personal_data(*new_players(1))
    assert list(data) == ["matches", "ratings", "reviews", "reports_made"]


def test_a_socket_enters_a_room_hears_talk_and_departs():
    rooms, table = import_module("tables.consumers.rooms"), close(started(new_players(1)))
    socket = import_module("tables.consumers.table").TableConsumer()
    socket.push, socket.audience = AsyncMock(), rooms.enter(socket, table)
    assert isinstance(socket.room, rooms.Room) and rooms.rooms[table.id] is socket.room
    asyncio.run(socket.hear(table, 0, Phrase.THANKS))
    rooms.depart(socket, room=socket.room)
    assert "Thanks" in socket.push.await_args.args[0] and table.id not in rooms.rooms
