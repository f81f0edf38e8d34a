import socket
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.crowd import wait_until
from tests.harness.client import Visitor
from tests.harness.server import Server


def refuses_connections(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def test_on_sigterm_pages_are_sent_away_and_a_request_under_way_is_answered():
    with Server({"DATABASE_URL": ""}) as server:
        visitor = Visitor(server.url)
        page = visitor.connect(visitor.play_bots())
        token = next(cookie.value for cookie in visitor.cookies if cookie.name == "csrftoken")
        headers = {
            "Cookie": visitor.cookie_header,
            "X-CSRFToken": token,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as http:
            http.request("GET", "/")
            http.getresponse().read()
            logged = len(server.log)
            with closing(sqlite3.connect(server.data_dir / "batak.db", timeout=30)) as database:
                database.execute("BEGIN IMMEDIATE")  # The request has to wait for this.
                http.request("POST", "/play/", "variant=ihaleli", headers)
                server.wait_until_idle()  # Or the signal could overtake the request.
                server.process.terminate()
                with pytest.raises(ConnectionClosed) as closed:
                    page.wait_for(lambda page: False)
                wait_until(lambda: refuses_connections(server), "the port to close")
            assert http.getresponse().getheader("Location").startswith("/t/")
        assert closed.value.rcvd.code == 1001
        assert server.process.wait(30) == 0
        assert server.log[logged:] == ""
