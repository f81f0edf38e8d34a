"""The benchmark runs and counts. Its speeds are not judged here."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def figures_of(*words):
    command = [sys.executable, "-m", "tests.load", "--json", *words]
    return json.loads(subprocess.check_output(command, timeout=600))


def test_tables_past_the_limit_are_refused_and_the_others_lose_no_move():
    figures = figures_of("--tables=12", "--max-tables=4", "--seconds=3", "--think=0.1")
    assert figures["tables"] >= 4
    assert figures["refused_tables"] == 12 - figures["tables"] > 0
    assert figures["moves"] > 0 == figures["lost_moves"]
    assert min(figures["cpu_ratio"], figures["tuned_cpu_ratio"]) > 0


def test_people_select_before_they_move_and_some_think_past_a_heartbeat():
    figures = figures_of("--tables=30", "--seconds=5", "--bots=1")
    assert figures["selects_per_move"] == pytest.approx(1, abs=0.4)
    assert figures["heartbeats_per_move"] > 0 == figures["lost_moves"]
    assert figures["steps_per_second"] > 0


def test_every_socket_comes_back_after_a_restart_with_all_that_it_had_seen():
    figures = figures_of("--tables=6", "--restart")
    assert (figures["sockets"], figures["lost_moves"]) == (24, 0)
    assert 0 < figures["half_back_seconds"] <= figures["all_back_seconds"]


def test_guests_who_come_at_once_open_a_table_each():
    figures = figures_of("--tables=16", "--seconds=1", "--think=0.2")
    assert (figures["tables"], figures["lost_moves"]) == (16, 0)


def test_experts_play_beside_the_people_and_their_pool_is_measured():
    figures = figures_of("--tables=1", "--experts=4", "--seconds=6", "--think=1.4")
    assert figures["tables"] == 5
    assert figures["moves"] > 0 == figures["lost_moves"]
    shares = [figures[f"{effort}_share"] for effort in ("full", "shortened", "fallback")]
    assert sum(shares) == pytest.approx(1, abs=0.01)
    assert min(figures["pool_workers"], figures["pool_cores"], figures["pool_rss_mb"]) > 0
