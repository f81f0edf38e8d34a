"""Experts at the tables of real servers."""

import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest

from tables.bots import expert
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.ruleset import IHALELI
from tables.rules.shuffle import deal_hands, first_dealer
from tests.harness.client import Visitor
from tests.harness.monitor import expert_moves, read_metrics, thinking_workers
from tests.harness.server import Server
from tests.server.test_asgi import DAPHNE, RUNSERVER

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="uses signals")]

SCRIPT = [Path(sys.executable).with_name("batak"), "serve", "--port", "{port}"]
SETTINGS = {"BATAK_PAUSE_SCALE": 0, "BATAK_METRICS_TOKEN": "token"}


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def against_experts(server, deals=1, rated=False):
    """The player, the table's code and their page, once the cards are dealt."""
    player = Visitor(server.url)
    code = player.open_table(deals=deals, level="expert")
    if rated:  # No page offers this. It is what lets a lone player's match go on without them.
        server.sql("UPDATE tables_table SET rated = true")
    page = player.connect(code)
    wait_until(lambda: read_metrics(server)["batak_thinking_workers"])
    page.send("start")
    page.wait_for(lambda page: "owes-nonce" in page.attributes)
    return player, code, page


def unlike_the_expert(record, code, person, dealt_at):
    """How many of the bots' moves the expert would not have made, and how many they made."""
    seed, salt = record["shuffle"]["seed"], record["shuffle"]["salt"]
    match = Match.start(IHALELI, 1, first_dealer(seed, salt), deal_hands(seed, salt, 1))
    alike = Counter()
    for turn, move in enumerate(record["deals"][0]["moves"], dealt_at):
        if (seat := match.deal.to_act) != person:
            alike[move == expert.choose(perspective(match, seat), Random(f"{code}:{turn}"))] += 1
        match = match.apply(move)
    return alike[False], alike.total()


def check_the_first_deal(servers, player, code, dealt_at):
    """A machine that is busy with other tests may starve the pool, but the meter must own up."""
    counted = sum(map(expert_moves, servers), Counter())
    [(person,)] = servers[0].sql("SELECT number FROM tables_seat WHERE player_id IS NOT NULL")
    record = player.record(code)
    unlike, made = unlike_the_expert(record, code, person, dealt_at)
    print(counted)
    assert unlike <= counted["shortened"] + counted["fallback"]
    assert counted["full"] > 0
    assert counted.total() == made or len(record["deals"]) > 1


def test_with_no_pauses_the_expert_still_searches():
    with Server(SETTINGS) as server:
        player, code, page = against_experts(server)
        dealt_at = page.version + 1
        page.play_until().close()
        check_the_first_deal([server], player, code, dealt_at)


def test_two_processes_search_for_a_table_that_nobody_watches():
    settings = SETTINGS | {"BATAK_CLOCK_SCALE": 0.05}
    with Server(settings) as first, Server(first.env | {"BATAK_DATA_DIR": first.data_dir}) as other:
        player, code, page = against_experts(first, rated=True)
        page.close()
        wait_until(lambda: first.sql("SELECT stage FROM tables_table") == [("over",)])
        check_the_first_deal([first, other], player, code, dealt_at=page.version + 1)


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"])
def test_a_table_plays_on_past_a_lost_worker_and_the_search_returns(fault):
    with Server(SETTINGS) as server:
        *_, page = against_experts(server, deals=32)
        page.play_until(lambda page: page.legal)
        lost = thinking_workers(server)
        for process in lost:
            process.send_signal(signal.Signals[fault])
        searched = expert_moves(server)["full"]
        page.play_until(lambda _: all(map(has_ended, lost)) or page.phase == "scored")
        wait_until(lambda: all(map(has_ended, lost)))
        page.play_until(lambda _: expert_moves(server)["full"] > searched + 3).close()
        assert fault == "SIGKILL" or expert_moves(server)["fallback"] > 0


@pytest.mark.parametrize(
    ("command", "ending"),
    [(None, "SIGKILL"), (SCRIPT, "SIGINT"), (RUNSERVER, "SIGTERM"), (DAPHNE, "SIGKILL")],
    ids=["module", "script", "runserver", "daphne"],
)
def test_workers_start_when_an_expert_sits_down_and_end_with_the_server(command, ending):
    with Server(SETTINGS, command=command) as server:
        guest = Visitor(server.url)
        guest.connect(guest.play_bots()).play_until(lambda page: page.legal).close()
        assert not thinking_workers(server)
        *_, page = against_experts(server)
        workers = thinking_workers(server)
        assert workers
        page.close()
        server.process.send_signal(signal.Signals[ending])
        server.process.wait(30)
        wait_until(lambda: all(map(has_ended, workers)))
