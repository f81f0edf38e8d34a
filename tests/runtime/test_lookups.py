"""Those who ask together share a read, and none gets an answer from before it asked."""

import asyncio
from threading import Event

import pytest

from tables.runtime.lookups import MOST_AT_ONCE, Lookup

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_crowd_reads_each_thing_once_and_each_gets_its_own_answer():
    reads = []
    lookup = Lookup(lambda key: reads.append(key) or int(key))

    async def ask():
        return await asyncio.gather(*(lookup.find(str(n // 4)) for n in range(600)))

    assert asyncio.run(ask()) == [n // 4 for n in range(600)]
    assert len(reads) == 150 > MOST_AT_ONCE


def test_a_read_under_way_answers_no_newcomer_and_neither_a_leaver_nor_a_fault_spoils_the_next():
    begun, go, answers = Event(), Event(), iter(["old", None, "new"])

    def read(_key):
        begun.set()
        go.wait()
        return next(answers) or 1 / 0

    async def ask():
        lookup = Lookup(read)
        leaver, first = (asyncio.create_task(lookup.find("a")) for _ in range(2))
        await asyncio.to_thread(begun.wait)
        second = asyncio.create_task(lookup.find("a"))
        leaver.cancel()
        await asyncio.sleep(0)
        go.set()
        assert await first == "old"
        with pytest.raises(ZeroDivisionError):
            await second
        assert await lookup.find("a") == "new"

    asyncio.run(ask())
