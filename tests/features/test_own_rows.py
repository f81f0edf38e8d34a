"""Features look after their own rows when the core tells them what has happened."""

import time

import pytest

from accounts import services as accounts
from tables.models import Seat
from tables.quick_play import services as queue
from tables.quick_play.models import Ticket
from tables.reports.models import Report
from tables.review.models import Review
from tables.review.services import LEASE
from tables.rules.ruleset import CLASSIC
from tables.store import closing, seating
from tables.store.rewinding import bring_forward_rows
from tests.store.rows import new_players, started
from tests.store.test_pruning import names, prune_after

pytestmark = pytest.mark.django_db


def test_tickets_and_leases_come_within_reach_when_the_clock_is_set_back():
    [player], now = new_players(1), time.time()
    queue.join(player, CLASSIC)
    Ticket.objects.update(joined_at=now + 3600, seen_at=now + 3600)
    started([player])
    distant, leased, *_ = Seat.objects.all()
    Review.objects.create(seat=distant, due_at=now + 3600)
    Review.objects.create(seat=leased, due_at=now + LEASE)
    bring_forward_rows()
    assert max(Ticket.objects.values_list("joined_at", "seen_at").get()) <= time.time()
    assert Review.objects.get(seat=distant).due_at <= time.time()
    assert Review.objects.get(seat=leased).due_at == now + LEASE


def test_a_report_keeps_its_unstarted_table():
    table = seating.open_private(*new_players(1), CLASSIC, 1, relaxed=False)
    closing.end_unrated(table.id)
    Report.objects.create(table_id=table.id, reason="name")
    prune_after(days=31)
    assert Report.objects.get().table_id == table.id


def test_one_round_prunes_a_guest_with_their_stale_ticket_and_handled_report():
    [guest] = new_players(1)
    queue.join(guest, CLASSIC)
    Report.objects.create(player=guest, reason="name", handled_at=guest.created_at)
    prune_after(days=31)
    assert not names() and not Report.objects.exists()


def test_the_download_has_a_part_from_each_feature():
    parts = {*accounts.personal_data(*new_players(1))}
    assert parts >= {"waited_at", "matches", "rooms", "chat", "ratings", "reviews", "reports_made"}
    assert parts >= {"daily_deals", "puzzles"}
