import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player, User
from tables.models import Table
from tables.quick_play import services
from tables.quick_play.models import Ticket
from tables.reports.models import Report
from tables.rules.ruleset import CLASSIC
from tables.store import closing, pruning, seating
from tests.harness.server import Server
from tests.store import rows

pytestmark = pytest.mark.django_db


def prune_after(days):
    then = timezone.now() - timedelta(days=days)
    Player.objects.update(last_seen_at=then)
    Table.objects.update(created_at=then)
    Ticket.objects.update(seen_at=then.timestamp())
    return list(pruning.batches())


def names():
    return set(Player.objects.values_list("name", flat=True))


def test_only_an_idle_guest_with_nothing_to_lose_is_pruned():
    def guest(name, **fields):
        return Player.objects.create(name=name, **fields)

    guest("idle")
    guest("member", user=User.objects.create(username="member"))
    guest("banned", banned_at=timezone.now())
    rows.played(rows.started([guest("played")]))
    rows.started([guest("playing")])
    seating.open_private(guest("waiting"), CLASSIC, 1, relaxed=False)
    closing.end_unrated(rows.started([guest("interrupted")]).id)
    Report.objects.create(player=guest("reported"), reason="name")
    everyone = names()
    prune_after(days=29)
    assert names() == everyone
    prune_after(days=31)
    assert everyone - names() == {"idle"} and Table.objects.count() == 4


def test_a_table_that_never_started_goes_after_a_week_and_then_its_guest():
    closing.end_unrated(seating.open_private(*rows.new_players(1), CLASSIC, 1, relaxed=False).id)
    prune_after(days=6)
    assert Table.objects.exists()
    prune_after(days=31)
    assert not Table.objects.exists() and not Player.objects.exists()


def test_a_ticket_stays_while_it_is_fresh_or_its_match_runs():
    waiting, playing, finished = players = rows.new_players(3)
    for player in players:
        services.join(player, CLASSIC)
    services.start_now(playing)
    Ticket.objects.filter(player=finished).update(table=rows.played(rows.started([finished])).id)
    prune_after(days=0)
    assert Ticket.objects.filter(player=waiting).exists()
    prune_after(days=1)
    assert Ticket.objects.get().player == playing


def test_rows_go_in_small_batches(monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 3)
    rows.new_players(7)
    for days in (-2, -1, -1, -1, 1):
        expiry = timezone.now() + timedelta(days=days)
        Session.objects.create(session_key=str(Session.objects.count()), expire_date=expiry)
    assert prune_after(days=31) == [3, 1, 3, 3, 1]
    assert Session.objects.get().expire_date > timezone.now()


def test_a_guest_who_comes_back_during_a_round_is_kept(monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 1)
    _first, second = rows.new_players(2)
    Player.objects.update(last_seen_at=timezone.now() - timedelta(days=31))
    batches = pruning.batches()
    assert next(batches) == 1
    rows.started([second])
    assert sum(batches) == 0 and names() == {second.name}


@pytest.mark.slow
def test_a_server_prunes_without_being_asked():
    server = Server()
    server.sql("INSERT INTO django_session VALUES ('old', '', '2020-01-01 00:00:00')")
    with server:
        deadline = time.monotonic() + 60
        while server.sql("SELECT * FROM django_session"):
            assert time.monotonic() < deadline
            time.sleep(0.2)
