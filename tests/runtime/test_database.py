"""Jobs that pile up share a transaction on SQLite, and must not spoil each other."""

import asyncio
from threading import Event

import pytest
from django.db import IntegrityError

from accounts.models import Player
from tables.runtime.database import in_database

pytestmark = pytest.mark.django_db(transaction=True)


def piled_up(*jobs):
    async def run():
        go = Event()
        held = in_database(go.wait)
        futures = [in_database(job) for job in jobs]
        go.set()
        await held
        return await asyncio.gather(*futures, return_exceptions=True)

    return asyncio.run(run())


def add(name):
    return lambda: Player.objects.create(name=name).name


def fail():
    raise ValueError


def break_a_constraint():
    Player.objects.bulk_create([Player(name=None)])


@pytest.mark.parametrize(
    ("bad_job", "error"), [(fail, ValueError), (break_a_constraint, IntegrityError)]
)
def test_a_failing_job_costs_its_neighbours_nothing_and_doubles_nothing(bad_job, error):
    first, failure, last = piled_up(add("Ada"), bad_job, add("Can"))
    assert (first, type(failure), last) == ("Ada", error, "Can")
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ada", "Can"]
