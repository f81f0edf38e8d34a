"""A new feature is a folder and its name in the list."""

import sys
from contextlib import closing

import pytest

from tables.runtime.table_socket import register_message
from tests.cluster.workers import wait_for_log
from tests.harness.client import Visitor
from tests.harness.server import Server

FILES = {
    "__init__.py": "from logging import warning",
    "jobs.py": """
from tables.kettle import warning
from tables.runtime.tasks import schedule
async def boil():
    warning("The kettle boils")
schedule(boil, 0.1)
""",
    "messages.py": """
from tables.kettle import warning
from tables.runtime.messages import read_count
from tables.runtime.table_socket import register_message
def pour(table, player_id, seat):
    warning("Seat %s pours for seat %s", table.seat_of(player_id), seat)
    return table
register_message("pour", {"seat": read_count}, pour)
""",
    "receivers.py": """
from django.db import connection
from django.dispatch import receiver
from tables.kettle import warning
from tables.store.signals import match_ended
@receiver(match_ended)
def wash_up(table, seats, **_signal):
    placed = sum(seat.place is not None for seat in seats)
    warning("Washing up %s glasses, in a transaction: %s", placed, connection.in_atomic_block)
""",
    "urls.py": """
from django.http import HttpResponse
from django.urls import path
urlpatterns = [path("kettle/", lambda request: HttpResponse("Tea is ready"))]
""",
}
SITE = """
import sys, tables.apps
tables.__path__.append(sys.argv.pop(1))
tables.apps.FEATURES.append("kettle")
from batak_site.cli import main
main()
"""


def test_its_page_job_message_and_match_end_hook_all_run(tmp_path):
    (tmp_path / "kettle").mkdir()
    for name, source in FILES.items():
        (tmp_path / "kettle" / name).write_text(source)
    command = [sys.executable, "-c", SITE, str(tmp_path), "serve", "--port", "{port}"]
    with Server({"BATAK_PAUSE_SCALE": 0}, command=command) as server:
        visitor = Visitor(server.url)
        assert "Tea is ready" in visitor.get("/kettle/")
        wait_for_log(server, "The kettle boils", times=2)
        with closing(visitor.connect(visitor.open_table(deals=1))) as page:
            page.send("pour", seat=4)
            assert page.refusal() == "MALFORMED"
            page.send("pour", seat=3)
            wait_for_log(server, "Seat 0 pours for seat 3")
            page.send("start")
            assert page.play_until().phase == "over"
        assert server.log.count("Washing up 4 glasses, in a transaction: True") == 1


def test_it_cannot_take_over_anothers_message():
    with pytest.raises(ValueError, match="already"):
        register_message("move", {})
