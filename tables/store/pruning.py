"""Deleting what nobody will miss, a few rows at a time. Any number of processes may do so."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import chain
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from tables import storage
from tables.models import Latecomer, Seat, Table
from tables.state import LIVE_STAGES, Stage
from tables.store.signals import answers, keepers_requested, pruning_ends, pruning_starts

BATCH = 100
GUESTS_KEPT = timedelta(days=30)
UNSTARTED_TABLES_KEPT = timedelta(days=7)
# Of those who waited at a table that has ended.
LINES_KEPT = timedelta(days=1)


def batches() -> Iterator[int]:
    """One round of pruning. Each step is one short transaction, and yields how many it deleted."""
    yield from chain(*answers(pruning_starts))
    yield from _sessions()
    yield from _spent_lines()
    # Before the guests, whom a seat at such a table would keep.
    yield from _unstarted_tables()
    yield from _guests()
    yield from chain(*answers(pruning_ends))


def delete_in_batches(rows: QuerySet[Any], among: QuerySet[Any]) -> Iterator[int]:
    for ids in _windows(among):
        yield _delete(rows.filter(pk__in=ids))


def _sessions() -> Iterator[int]:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:BATCH]):
        yield _delete(expired.filter(pk__in=keys))


def _spent_lines() -> Iterator[int]:
    old = Latecomer.objects.filter(table__created_at__lt=timezone.now() - LINES_KEPT)
    return delete_in_batches(old.exclude(table__stage__in=LIVE_STAGES), Latecomer.objects.all())


def _unstarted_tables() -> Iterator[int]:
    closed = Table.objects.filter(
        *(~kept for kept in answers(keepers_requested, Table)),
        stage=Stage.CLOSED,
        created_at__lt=timezone.now() - UNSTARTED_TABLES_KEPT,
    )
    for ids in _windows(Table.objects.filter(finished_at=None)):
        states = closed.filter(pk__in=ids).values_list("pk", "state")
        undealt = [pk for pk, state in states if not storage.was_dealt(state)]
        yield _delete(closed.filter(pk__in=undealt))


def _guests() -> Iterator[int]:
    idle = Player.objects.filter(
        ~Exists(Seat.objects.filter(player=OuterRef("pk"))),
        ~Exists(Latecomer.objects.filter(player=OuterRef("pk"))),
        *(~kept for kept in answers(keepers_requested, Player)),
        user=None,
        # Deleting a banned guest would lift the ban.
        banned_at=None,
        last_seen_at__lt=timezone.now() - GUESTS_KEPT,
    )
    return delete_in_batches(idle, among=Player.objects.all())


def _windows(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """Every id, a batch at a time, so that no query has to pass over all the rows that stay."""
    last = 0
    while ids := list(rows.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:BATCH]):
        yield ids
        last = ids[-1]


def _delete(rows: QuerySet[Any]) -> int:
    if not rows.exists():
        return 0  # On SQLite, even an empty transaction would take the write lock.
    with transaction.atomic():
        # Whoever is using one of these rows just now keeps it.
        locked = rows.select_for_update(of=["self"], skip_locked=True)
        ids = list(locked.values_list("pk", flat=True))
        rows.filter(pk__in=ids).delete()
    return len(ids)
