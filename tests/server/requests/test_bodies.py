"""What one connection, or many, can make the server hold."""

import resource
import select
from contextlib import ExitStack
from unittest.mock import Mock

import psutil
import pytest
from daphne.ws_protocol import WebSocketFactory
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from batak_site.server.adapter.http_protocol import SECONDS_TO_SEND, BoundedChannel
from batak_site.server.adapter.socket_protocol import BoundedProtocol
from tests.server.requests.wire import FORM, Tab, ask, connect, handshake, reply_on, written

MB = 1024 * 1024
CHUNKED = {"Transfer-Encoding": "chunked", "Content-Length": None}


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


def chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("POST", "/play/", FORM),
        ("POST", "/play/", {"Content-Type": "multipart/form-data; boundary=x"}),
        ("POST", "/play/", {"Expect": "100-continue"}),
        ("PUT", "/nowhere/", {}),
        ("GET", "/healthz", {}),
        ("GET", "/ws/lobby/", {"Upgrade": "websocket"}),
    ],
)
def test_a_large_body_is_refused_before_a_byte_of_it_is_sent(either, method, path, headers):
    with connect(either) as connection:
        connection.sendall(written(either, method, path, headers | {"Content-Length": 30 * MB}))
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_chunked_body_is_refused_before_its_end(either):
    with connect(either) as connection:
        connection.sendall(written(either, "POST", "/play/", CHUNKED, chunked(b"x" * MB)[:70_000]))
        assert reply_on(connection).status == 413


@pytest.mark.parametrize("headers", [{}, CHUNKED], ids=["sized", "chunked"])
def test_whoever_sends_it_all_reads_why_and_costs_no_memory(either, headers):
    ask(either, "GET", "/")
    before, body = memory(either), b"a=b&" * (2 * MB)
    arabic = FORM | headers | {"Cookie": "django_language=ar"}
    reply = ask(either, "POST", "/play/", arabic, chunked(body) if headers else body)
    assert (reply.status, reply.getheader("Connection")) == (413, "close")
    assert '<html lang="ar"' in reply.text
    assert " 64 " in reply.text
    assert memory(either) - before < 6 * MB


def test_the_largest_form_and_a_chunked_one_are_read_on_one_connection(site):
    tab = Tab(site)
    form = tab.form("/", language="tr", padding="")
    largest = written(site, "POST", "/language/", tab.headers, form.ljust(64 * 1024, b"x"))
    in_chunks = written(
        site, "POST", "/language/", tab.headers | CHUNKED, chunked(form + b"x" * 40_000)
    )
    with connect(site) as connection:
        for request in (largest, in_chunks, in_chunks):
            connection.sendall(request)
            assert reply_on(connection).status == 302
    assert tab.send("/language/", form.ljust(64 * 1024 + 1, b"x")).status == 413


def test_a_socket_that_talks_before_its_handshake_is_answered_is_dropped():
    server = Mock(port=80, url="http://127.0.0.1", proxy_forwarded_address_header=None)
    factory = WebSocketFactory(server)
    factory.protocol, factory.openHandshakeTimeout = BoundedProtocol, 0
    socket, transport = factory.buildProtocol(None), StringTransport()
    socket._raw_query_string = b""
    transport.registerProducer(Mock(), True)  # As the HTTP connection leaves it.
    socket.makeConnection(transport)
    socket.dataReceived(written(server, "GET", "/ws/lobby/", handshake(server)))
    assert server.create_application.called
    assert not transport.disconnecting
    socket.dataReceived(b"x" * 1000)
    assert (transport.disconnecting, socket.data) == (True, b"")


def test_a_heap_of_requests_sent_ahead_is_not_answered(site):
    with connect(site) as connection:
        connection.sendall(written(site, "GET", "/rules/") * 600)
        assert connection.makefile("rb").read().count(b"HTTP/1.1 200") == 1


def test_requests_sent_ahead_are_answered_in_order(site):
    last = written(site, "GET", "/nowhere/", {"Connection": "close"})
    with connect(site) as connection:
        connection.sendall(written(site, "GET", "/rules/") + last)
        replies = connection.makefile("rb").read()
    assert 0 == replies.index(b"HTTP/1.1 200") < replies.index(b"HTTP/1.1 404")


def test_the_oldest_of_many_unfinished_requests_makes_way(site):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    unfinished = written(site, "POST", "/play/", {"Content-Length": 1000})
    with ExitStack() as stack:
        oldest = stack.enter_context(connect(site))
        for _ in range(1000):
            newest = stack.enter_context(connect(site))
            newest.sendall(unfinished)
        assert ask(site, "GET", "/rules/").status == 200
        closed = select.poll()
        closed.register(oldest, select.POLLIN)
        assert closed.poll(5000)
        newest.sendall(b"x" * 1000)
        assert reply_on(newest).status == 403


def test_a_request_that_trickles_in_is_cut_off():
    channel, clock, transport = BoundedChannel(), Clock(), StringTransport()
    channel.callLater = clock.callLater
    channel.makeConnection(transport)
    channel.dataReceived(b"GET / HTTP/1.1\r\nSlow: ")
    for _ in range(SECONDS_TO_SEND):
        assert not transport.disconnecting
        channel.dataReceived(b"x")
        clock.advance(1)
    assert transport.disconnecting
