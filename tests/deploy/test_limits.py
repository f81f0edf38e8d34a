"""nginx's limits stop a flood, and leave a crowd of phones on one address alone."""

import asyncio
import re
import resource
import socket
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPSConnection
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.deploy.nginx import ADDRESS
from tests.harness.server import Server, free_port

pytestmark = pytest.mark.slow

PHONES = 200
CARRIER, ELSEWHERE = "192.0.2.1", "192.0.2.2"
UPGRADE = {"Upgrade": "websocket", "Connection": "Upgrade"}
OK = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nCache-Control: max-age=3600\r\n\r\n"


class Worker:
    """Answers at once, so that these tests can send nginx more than a real one could take."""

    def __init__(self):
        self.port, self.asked = free_port(), Counter()

    async def _answer(self, reader, writer):
        with closing(writer), suppress(EOFError, ConnectionError, asyncio.CancelledError):
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
                self.asked[path] += 1
                if path.startswith("/ws/"):
                    writer.write(b"HTTP/1.1 101 Go on\r\nUpgrade: websocket\r\n\r\n")
                elif path != "/slow/":
                    writer.write(OK)

    @contextmanager
    def serving(self):
        stop = asyncio.Event()

        async def serve():
            async with await asyncio.start_server(self._answer, sock=listener, backlog=2000):
                await stop.wait()

        def run():
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(serve())

        loop = asyncio.new_event_loop()
        listener = socket.create_server(("127.0.0.1", self.port))
        thread = Thread(target=run)
        thread.start()
        try:
            yield self
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join()


@pytest.fixture
def worker(nginx):
    with Worker().serving() as worker, nginx.serving(worker, worker):
        yield worker


@pytest.fixture
def connect(nginx):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    tls = nginx.tls
    with ExitStack() as opened:
        yield lambda: opened.enter_context(
            closing(HTTPSConnection("127.0.0.1", nginx.port, context=tls, timeout=60))
        )


def ask(connection, path, address=CARRIER, body=None, **headers):
    connection.request("POST" if body else "GET", path, body, {ADDRESS: address, **headers})
    reply = connection.getresponse()
    return SimpleNamespace(status=reply.status, headers=reply.headers, text=reply.read().decode())


def ask_at_once(connect, path, addresses=(CARRIER,) * PHONES):
    """The replies to one request from each address, which are all sent before any is read."""
    head = "\r\n".join(f"GET {path} HTTP/1.1\r\nHost: a\r\n{ADDRESS}: {a}\r\n" for a in addresses)
    with closing(connect()) as connection:
        connection.send(f"{head}Connection: close\r\n\r\n".encode())
        with connection.sock.makefile(encoding="utf-8") as replies:
            return replies.read().split("HTTP/1.1 ")[1:]


def first_refusal(connect, path, **options):
    replies = (reply for _ in range(300) for reply in ask_at_once(connect, path, **options))
    return next(reply for reply in replies if not reply.startswith("200"))


@pytest.mark.parametrize(
    ("path", "each"), [("/rules/", 15), ("/healthz", 10), ("/static/site.css", 200)]
)
def test_a_crowd_is_served_and_a_flood_is_refused(worker, connect, path, each):
    statuses = Counter(reply[:3] for _ in range(each) for reply in ask_at_once(connect, path))
    assert statuses == {"200": PHONES * each}
    refusal = first_refusal(connect, path)
    assert re.match(r"(?s)429.*text/plain; charset=utf-8.*Retry-After: 10", refusal)
    assert all(words in refusal for words in ("your network", "شبكتك", "Ağınızdan"))
    assert ask(connect(), path, ELSEWHERE).status == 200


def test_a_flood_of_pages_stops_no_match_and_is_not_logged(nginx, worker, connect):
    assert first_refusal(connect, "/t/secret/").startswith("429")
    assert {reply[:3] for reply in ask_at_once(connect, "/static/site.css")} == {"200"}
    assert {reply[:3] for reply in ask_at_once(connect, "/healthz")} == {"200"}
    assert {ask(connect(), "/ws/t/secret/", **UPGRADE).status for _ in range(20)} == {101}
    assert "secret" not in nginx.log


def test_an_ipv6_network_counts_as_one_address(worker, connect):
    # 0x0a is a line feed, which a careless pattern would not match.
    hosts = [f"2001:db8:a:1::{host:x}" for host in range(PHONES)]
    assert first_refusal(connect, "/", addresses=hosts).startswith("429")
    neighbours = ask_at_once(connect, "/", ["2001:db8:a:2::1"] * PHONES)
    assert {reply[:3] for reply in neighbours} == {"200"}


def test_nginx_keeps_a_static_file_whatever_its_query(worker, connect):
    connection = connect()
    for query in range(5):
        assert ask(connection, f"/static/site.css?{query}").status == 200
        assert ask(connection, "/rules/").status == 200
    assert worker.asked == {"/static/site.css?0": 1, "/rules/": 5}


def test_every_socket_gets_in_once_a_worker_is_back_up_to_the_limit(nginx, connect):
    worker, absent = Worker(), Worker()
    with nginx.serving(worker, absent):
        assert {ask(connect(), "/ws/lobby/", **UPGRADE).status for _ in range(PHONES)} == {502}
        with worker.serving():
            opened = [ask(connect(), "/ws/lobby/", **UPGRADE).status for _ in range(1001)]
            assert opened == [101] * 1000 + [429]
            assert ask(connect(), "/ws/lobby/", ELSEWHERE, **UPGRADE).status == 101
            assert ask(connect(), "/rules/").status == 200


def test_one_address_cannot_keep_more_than_400_pages_waiting(worker, connect):
    for _ in range(400):
        connect().request("GET", "/slow/", headers={ADDRESS: CARRIER})
    deadline = time.monotonic() + 20
    while worker.asked["/slow/"] < 400:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert ask(connect(), "/rules/").status == 429
    assert ask(connect(), "/static/site.css").status == 200


def test_a_client_that_stalls_is_dropped_before_it_reaches_a_worker(worker, connect):
    beginnings = [b"GET / HTTP/1.1\r\n", b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n"]
    stalled = [connect() for _ in beginnings]
    for connection, beginning in zip(stalled, beginnings, strict=True):
        connection.send(beginning)
        connection.sock.settimeout(40)  # nginx's own patience is 60 s.
    assert [connection.sock.recv(1) for connection in stalled] == [b"", b""]
    assert not worker.asked


def test_the_site_explains_a_large_body_and_nginx_refuses_a_huge_one(nginx, connect):
    settings = {"BATAK_URL": nginx.url, "BATAK_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(settings) as server, nginx.serving(server, server):
        large = ask(connect(), "/play/", body=b"a" * 100_000, **{"Accept-Language": "tr"})
        huge = ask(connect(), "/play/", body=b"a", **{"Content-Length": "200000"})
        assert (large.status, 'lang="tr"' in large.text) == (413, True)
        assert (huge.status, "nginx" in huge.text) == (413, True)
        assert "nginx" in ask(connect(), "/", Cookie="a" * 9000).text
        assert ask(connect(), "/" + "a" * 9000).status == 414

        # Each browser must get an encoding that it reads, whoever filled the cache.
        for encoding in ("gzip", "identity") * 2:
            connection = connect()
            connection.request("GET", "/static/css/site.css", headers={"Accept-Encoding": encoding})
            assert connection.getresponse().read().startswith(b"\x1f\x8b") == (encoding == "gzip")
