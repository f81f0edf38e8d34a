import pytest

from accounts import merging, services
from accounts.models import Player
from tables.models import Seat
from tables.quick_play import services as queue
from tables.quick_play.models import Ticket
from tables.reports.models import Report
from tables.rules.ruleset import IHALELI
from tables.state import Stage
from tables.store import live, play, seating
from tests.accounts.visits import as_guest, playing_as, sign_in, sign_up
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db


def test_signing_up_keeps_the_seat_and_shows_the_new_name(client):
    table = started([as_guest(client)])
    sign_up(client, "Ali")
    assert live.reload(table).seats[0][:2] == (playing_as(client).pk, "Ali")


def test_signing_in_brings_history_seat_and_reports(client, member):
    guest, account, (other,) = as_guest(client), playing_as(member), new_players(1)
    finished, running = played(started([guest])), started([guest, other])
    Report.objects.create(reporter=guest, player=other, reason="name")
    Report.objects.create(reporter=other, player=guest, reason="name")
    sign_in(client, "Işık")

    assert playing_as(client) == account
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert (account.reports.count(), account.reports_made.count()) == (1, 1)
    assert live.reload(finished).seat_of(account.pk) == 0
    assert live.reload(running).seats[0][:2] == (account.pk, "Işık")
    assert played(running).stage is Stage.OVER
    assert account.seats.exclude(place=None).count() == 2


def test_a_running_quick_match_still_bars_a_second(client, member):
    guest, account = as_guest(client), playing_as(member)
    for player in (guest, account):
        queue.join(player, IHALELI)
    queue.start_now(guest)
    sign_in(client, "Işık")
    assert Ticket.objects.get().table.seats.filter(player=account).exists()
    assert Ticket.objects.get().player == account


def test_at_a_shared_table_the_merge_waits_for_the_end(
    client, member, django_capture_on_commit_callbacks
):
    guest, account = as_guest(client), playing_as(member)
    earlier, shared = played(started([guest])), started([account, guest])
    sign_in(client, "Işık")
    merging.finish_waiting()
    assert playing_as(client) == guest
    assert "plays on as a guest" in client.get("/accounts/").text

    with django_capture_on_commit_callbacks(execute=True):
        played(shared)
    assert playing_as(client) == account
    assert {seat.table_id for seat in account.seats.all()} == {earlier.id, shared.id}
    assert [each.name for each in live.load(shared.id).seats[:2]] == ["Işık", "Misafir"]

    services.delete_account(account)
    assert not Player.objects.exists()
    assert Seat.objects.filter(table_id=shared.id).count() == 4


def test_standing_up_before_the_start_ends_the_wait(client, member):
    guest, account = as_guest(client), playing_as(member)
    table = seating.sit(seating.open_private(account, IHALELI, 1, relaxed=False), guest)
    sign_in(client, "Işık")
    play.leave(table, guest.pk)
    merging.finish_waiting()
    assert playing_as(client) == account == Player.objects.get()


def test_a_ban_reaches_a_guest_who_is_waiting_to_merge(client, member):
    table = started([playing_as(member), as_guest(client)])
    sign_in(client, "Işık")
    services.ban(playing_as(member))
    assert live.reload(table).people() == []
    assert client.get("/").status_code == 403


def test_a_banned_account_gains_no_seat_by_a_merge(client, member):
    account, table = playing_as(member), started([as_guest(client)])
    services.ban(account)
    sign_in(client, "Işık")
    assert live.reload(table).people() == []
    assert account.seats.count() == 1
