import json
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tables.rules.ruleset import RULESETS
from tests.faults.crowd import wait_until
from tests.soak.parties import COMPANIES

pytestmark = pytest.mark.slow


@contextmanager
def soak(words):
    command = [sys.executable, "-m", "tests.soak", "--json", *words.split()]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.mark.serial
def test_a_minute_of_faults_breaks_no_match():
    with soak("--seconds 60 --tables 7 --calm 4 --seed 1") as process:
        figures = json.load(process.stdout)
        assert (process.wait(), figures["violations"]) == (0, 0)
    assert figures["matches_by_game"].keys() == RULESETS.keys()
    assert figures["matches_by_company"].keys() == set(COMPANIES)
    assert figures["moves_acknowledged"] > 0
    for victim in ("worker", "Redis", "PostgreSQL"):
        assert victim in " ".join(figures["faults_by_kind"])


def test_a_planted_bug_fails_the_soak(capfd):
    with soak(
        "--seconds 1 --tables 1 --seed 1 --plant a_record_commits_to_another_seed"
    ) as process:
        assert process.wait() == 1
    assert "every_record_verifies: " in capfd.readouterr().err


def test_an_interrupted_soak_leaves_no_process_even_if_one_is_frozen():
    def one_is_frozen():
        family[:] = psutil.Process(process.pid).children(recursive=True)
        with suppress(psutil.NoSuchProcess):
            return any(each.status() == psutil.STATUS_STOPPED for each in family)

    family = []
    with soak("--seconds 600 --tables 1 --calm 1 --seed 2") as process:
        wait_until(one_is_frozen, "a freeze", patience=300)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert [each for each in family if each.is_running()] == []
