"""How requests reach Django: on few threads, which keep nothing of one visitor for the next."""

import asyncio
import threading

import pytest
from django.core.signals import request_finished
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.utils import translation

from batak_site.server.pages import MOST_IDLE_THREADS, Pages

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

CROWD = 3 * MOST_IDLE_THREADS
_everyone = threading.Barrier(CROWD)
_entered, _released = threading.Event(), threading.Event()


def _thread(request):
    return HttpResponse(threading.current_thread().name)


def _meet(request):
    _everyone.wait(20)
    return _thread(request)


def _hold(request):
    _entered.set()
    _released.wait(20)
    return _thread(request)


urlpatterns = [
    path("thread/", _thread),
    path("meet/", _meet),
    path("hold/", _hold),
    path("stream/", lambda request: StreamingHttpResponse(iter(["a", "b"]))),
]


@pytest.fixture
def pages(monkeypatch):
    names = (f"page-{number}" for number in range(1000))
    start = threading.Thread.start

    def start_named(thread):
        thread.name = next(names)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_named)
    return Pages()


async def get(pages, address, language=b"en"):
    sent = []

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"testserver"), (b"accept-language", language)]
    await pages(
        {"type": "http", "method": "GET", "path": address, "headers": headers}, receive, send
    )
    assert sent[0]["status"] == 200
    return b"".join(message.get("body", b"") for message in sent[1:])


def test_requests_in_turn_share_one_thread(pages):
    assert {asyncio.run(get(pages, "/thread/")) for _ in range(5)} == {b"page-0"}


def test_requests_at_once_wait_for_no_thread_and_few_threads_stay(pages):
    async def crowd():
        return set(await asyncio.gather(*(get(pages, "/meet/") for _ in range(CROWD))))

    first, second = asyncio.run(crowd()), asyncio.run(crowd())
    assert len(first) == len(second) == CROWD
    assert len(first & second) == MOST_IDLE_THREADS


def test_nobody_waits_behind_a_request_that_was_cancelled(pages):
    async def cancel_and_ask_again():
        held = asyncio.create_task(get(pages, "/hold/"))
        await asyncio.to_thread(_entered.wait, 20)
        held.cancel()
        await asyncio.wait([held])
        try:
            return await asyncio.wait_for(get(pages, "/thread/"), 10)
        finally:
            _released.set()

    assert asyncio.run(cancel_and_ask_again())


def test_a_request_finishes_on_its_thread_and_leaves_no_language_there(pages):
    finished_on = []

    def note(**details):
        finished_on.append(threading.current_thread().name.encode())

    request_finished.connect(note)
    try:
        assert [asyncio.run(get(pages, "/thread/", b"ar"))] == finished_on
    finally:
        request_finished.disconnect(note)
    assert pages._idle[0].submit(translation.get_language).result() == "en"


def test_a_streamed_response_arrives_whole(pages):
    assert asyncio.run(get(pages, "/stream/")) == b"ab"
