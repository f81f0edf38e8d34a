"""Many sockets are let in at once just as each would be alone."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.admissions import players_for_sessions
from accounts.identity import player_for_session
from accounts.models import User
from tests.accounts.visits import as_guest, sign_up

pytestmark = pytest.mark.django_db


def test_every_kind_of_session_finds_the_same_player_as_alone(django_assert_num_queries):
    guests, members = [Client() for _ in range(5)], [Client() for _ in range(4)]
    players = [as_guest(client, f"Misafir {number}") for number, client in enumerate(guests)]
    for number, client in enumerate(members):
        sign_up(client, f"Ada{number}")
    keys = [client.cookies["sessionid"].value for client in guests + members]
    Session.objects.filter(pk=keys[0]).update(expire_date=timezone.now() - timedelta(seconds=1))
    Session.objects.filter(pk=keys[1]).update(session_data="damaged")
    players[2].delete()
    User.objects.filter(username__iexact="Ada0").update(password="changed")
    User.objects.filter(username__iexact="Ada1").update(is_active=False)
    keys += ["", "x", "unknown0" * 4, "nul\x00" * 8, "كلمة" * 8]

    with django_assert_num_queries(3):
        found = players_for_sessions(keys)
    assert [found.get(key) for key in keys] == [player_for_session(key) for key in keys]
    assert [key for key in keys if found.get(key)] == [*keys[3:5], *keys[7:9]]
