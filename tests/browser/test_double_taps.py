"""A real double tap, with no script to guard against it, on a network that holds replies back."""

import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from tests.harness.client import PASSWORD


class SlowNetwork(socketserver.ThreadingTCPServer):
    """It loses the reply to every other form, as a browser does when it gives up waiting."""

    daemon_threads = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site, self.forms, self.held_back = site, 0, threading.Semaphore(0)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"


class Relay(socketserver.BaseRequestHandler):
    holding = False

    def handle(self):
        address = ("127.0.0.1", self.server.site.port)
        with socket.create_connection(address) as upstream, suppress(OSError):
            threading.Thread(target=self.pass_replies, args=[upstream], daemon=True).start()
            while data := self.request.recv(65536):
                if data.startswith(b"POST "):
                    self.server.forms += 1
                    self.holding = self.server.forms % 2 == 1
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_RDWR)

    def pass_replies(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if not self.holding:
                    self.request.sendall(data)
                elif data.startswith(b"HTTP/"):
                    self.server.held_back.release()


@pytest.fixture
def network(site):
    with SlowNetwork(site) as slow:
        threading.Thread(target=slow.serve_forever, args=[0.05], daemon=True).start()
        yield slow
        slow.shutdown()


def tap_twice(page, network, selector):
    button = page.locator(selector)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    with page.expect_event("load"):
        page.mouse.click(*middle)
        assert network.held_back.acquire(timeout=30)
        page.mouse.click(*middle)


def test_a_newcomer_plays_signs_up_and_leaves_tapping_everything_twice(new_page, network, site):
    page = new_page(java_script_enabled=False)
    [(before,)] = site.sql("SELECT COUNT(*) FROM tables_table")
    page.goto(f"{network.url}/new/")
    tap_twice(page, network, "main form button.primary")
    table = page.url.removeprefix(network.url)
    assert site.sql("SELECT COUNT(*) FROM tables_table") == [(before + 1,)]

    page.goto(f"{network.url}/accounts/signup/")
    page.fill("[name=username]", "Tapper")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    tap_twice(page, network, "main form button.primary")
    assert page.inner_text("[data-account]") == "Tapper"
    assert page.locator(f'a[href="{table}"]').count() == 1

    page.goto(f"{network.url}/accounts/delete/")
    page.fill("[name=password]", PASSWORD)
    tap_twice(page, network, "main form button")
    assert page.inner_text(".message") == "Your account has been deleted."
    assert network.forms == 6
