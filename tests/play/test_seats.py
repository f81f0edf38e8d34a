"""What a page offers to someone who has lost a seat, or comes late to a rematch."""

import time

import pytest
from django.test import Client

from tables.models import Pulse, Seat
from tables.steps.pace import GONE_AFTER
from tables.store import live, seating, waiting
from tables.store.writes import table_changed
from tests.accounts.visits import as_guest
from tests.pages.test_pages import opened
from tests.store.rows import hurried, played, started

pytestmark = pytest.mark.django_db


def visitor(name):
    client = Client()
    client.player = as_guest(client, name)
    return client


@pytest.fixture
def host():
    return visitor("Ayşe")


@pytest.fixture
def friend():
    return visitor("Omar")


def gathered(host, friend, **options):
    table = opened(host, "/new/", **options)
    return seating.sit(table, friend.player)


def page(client, table):
    return client.get(f"/t/{table.code}/").text


def test_someone_removed_is_told_and_is_not_seated_again(host, friend):
    table = seating.free_seat(gathered(host, friend), host.player.pk, 1)
    shown = page(friend, table)
    assert "The host removed you" in shown
    assert "data-offer-seat" not in shown and "data-sit" not in shown
    friend.post(f"/t/{table.code}/sit/")
    assert live.reload(table).people() == [0]
    assert "data-offer-seat" in page(Client(), table)


def test_someone_who_left_sits_again_only_by_choice(host, friend):
    table = gathered(host, friend)
    friend.post(f"/t/{table.code}/leave/")
    assert "data-offer-seat" not in page(friend, table) and "data-sit" in page(friend, table)
    friend.post(f"/t/{table.code}/sit/")
    assert live.reload(table).people() == [0, 1]


def test_a_closed_page_keeps_its_seat_through_a_reload_but_not_through_the_start(host, friend):
    table = gathered(host, friend, listed="true")
    waiting.note_closed(table, friend.player.pk)
    waiting.go_on_without_the_gone(table, [host.player.pk])
    assert live.reload(table).people() == [0, 1]
    assert seating.start(table, host.player.pk).people() == [0]


@pytest.mark.parametrize(("outage", "host_seat"), [(False, 1), (True, 0)])
def test_a_host_is_not_gone_for_time_in_which_the_site_was_down(host, friend, outage, host_seat):
    table = gathered(host, friend)
    Seat.objects.filter(number=0).update(seen_at=time.time() - GONE_AFTER)
    Pulse.objects.create(name="any", outage_at=time.time() if outage else 0)
    waiting.go_on_without_the_gone(table, [friend.player.pk])
    assert live.reload(table).host_seat == host_seat


@pytest.fixture
def finished(host, friend):
    return played(started([host.player, friend.player]))


def test_watching_a_rematch_takes_no_seat(host, friend):
    third = visitor("Deniz")
    table = started([host.player, friend.player, third.player])
    third.post(f"/t/{table.code}/leave/")
    rematch = seating.rematch(played(table), host.player)
    assert f'href="/t/{rematch.code}/?watch"' in page(third, table)
    assert "data-offer-seat" not in third.get(f"/t/{rematch.code}/?watch").text


def test_the_offer_follows_the_rematch_from_its_start_to_its_end(finished, host, friend):
    rematch = seating.rematch(finished, host.player)
    assert "Join the rematch" in page(friend, finished)

    rematch = hurried(seating.start(rematch, host.player.pk))
    shown = page(friend, finished)
    assert "Join the rematch" not in shown and "Watch the rematch" in shown
    assert "Return to the rematch" in page(host, finished)
    late = friend.post(f"/t/{finished.code}/rematch/", follow=True)
    assert "The rematch has started without you." in late.text

    played(rematch)
    assert "the rematch" not in page(friend, finished)
    another = live.load_by_code(friend.post(f"/t/{finished.code}/rematch/").url.split("/")[2])
    assert another.id != rematch.id and another.seat_of(friend.player.pk) == 1


def test_open_pages_hear_that_the_rematch_has_started(
    finished, host, django_capture_on_commit_callbacks
):
    rematch, heard = seating.rematch(finished, host.player), []

    def listen(table, **_):
        heard.append(table)

    table_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        seating.start(rematch, host.player.pk)
    table_changed.disconnect(listen)
    assert [each.rematch.stage for each in heard if each.id == finished.id] == ["shuffling"]
