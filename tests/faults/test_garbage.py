"""Full collections are rare, so what a long-lived socket leaves in a cycle stays for hours."""

import signal
import sys

import pytest

from tests.faults.crowd import wait_until
from tests.harness.client import Visitor
from tests.harness.server import Server

NEVER_COLLECTING = """
import gc, os, signal
from batak_site.cli import main

def count(*_):
    names = [type(each).__name__ for each in gc.get_objects()]
    os.write(1, b"Kept: %d %d\\n" % (names.count("TableConsumer"), names.count("SocketProtocol")))

signal.signal(signal.SIGUSR1, count)
gc.disable()
main()
"""


@pytest.mark.slow
def test_a_closed_socket_is_freed_without_a_collection():
    def keeps(counts):
        answers = server.log.count("Kept:")
        server.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: server.log.count("Kept:") > answers, "a count")
        return server.log.rpartition("Kept: ")[2].startswith(f"{counts}\n")

    command = [sys.executable, "-c", NEVER_COLLECTING, "serve", "--port", "{port}"]
    with Server(command=command) as server:
        visitor = Visitor(server.url)
        page = visitor.connect(visitor.play_bots())
        wait_until(lambda: keeps("1 1"), "the socket to be counted")
        page.close()
        wait_until(lambda: keeps("0 0"), "the socket to be freed")
