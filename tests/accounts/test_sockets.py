"""A real server closes the sockets of someone who is no longer who they were."""

import time

import pytest
from websockets.exceptions import ConnectionClosed

from accounts import identity
from accounts.signals import access_changed
from tables.runtime.sockets import IDENTITY_CHANGED, RECHECK_EVERY
from tests.accounts.visits import playing_as
from tests.harness.client import PASSWORD, Visitor
from tests.harness.server import Server


@pytest.fixture(scope="module")
def server():
    with Server({"BATAK_PAUSE_SCALE": 0}) as running:
        yield running


def close_code(socket):
    deadline = time.monotonic() + 4 * RECHECK_EVERY
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(max(0, deadline - time.monotonic()))
    return closed.value.rcvd.code


@pytest.mark.slow
def test_signing_out_closes_that_device_and_a_new_password_or_deletion_the_others(server):
    phone = Visitor(server.url).sign_up("Ali")
    laptop, tablet = (Visitor(server.url).sign_in("Ali") for _ in range(2))
    code = phone.play_bots()
    on_phone, on_laptop = phone.connect(code), laptop.connect(code)

    phone.post("/accounts/logout/")
    assert close_code(on_phone.socket) == IDENTITY_CHANGED
    on_laptop.send("nonsense")
    assert on_laptop.refusal().lower() == "malformed"

    new = "koz maça 13"
    tablet.post("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    assert close_code(on_laptop.socket) == IDENTITY_CHANGED

    in_lobby = tablet.open_socket("/ws/lobby/")
    tablet.post("/accounts/delete/", password=new)
    assert close_code(in_lobby) == IDENTITY_CHANGED


@pytest.mark.slow
def test_a_ban_of_which_no_event_told_closes_the_socket_and_the_next(server):
    guest = Visitor(server.url)
    guest.post("/accounts/name/", name="Veli")
    page = guest.connect(guest.play_bots())
    server.sql("UPDATE accounts_player SET banned_at = created_at WHERE name = 'Veli'")
    assert close_code(page.socket) == IDENTITY_CHANGED
    assert close_code(guest.open_socket("/ws/queue/")) == IDENTITY_CHANGED


def test_signing_out_is_announced_only_once_the_session_is_gone(member):
    held = identity.admission(member.cookies["sessionid"].value, playing_as(member))
    found = []

    def check(**_signal):
        found.append(identity.lapsed([held]))

    check()
    access_changed.connect(check)
    member.post("/accounts/logout/")
    access_changed.disconnect(check)
    assert found == [set(), {held}]


def test_any_number_of_sockets_is_checked_in_two_queries(member, django_assert_num_queries):
    held = identity.admission(member.cookies["sessionid"].value, playing_as(member))
    strangers = {identity.Admission(f"key{number}", number, None) for number in range(499)}
    with django_assert_num_queries(2):
        assert identity.lapsed({held, *strangers}) == strangers
