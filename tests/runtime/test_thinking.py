"""The pool, with real workers. No test here depends on how much CPU the machine leaves them."""

import asyncio
import math
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import psutil
import pytest

from tables.bots import expert, steady
from tables.perspective import perspective
from tables.rules.ruleset import RULESETS
from tables.runtime import thinking, worker
from tables.runtime.pool import Pool
from tables.runtime.thinking import Effort, ThinkingUnavailableError, in_background, think
from tests.steps.states import dealt, every_version

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and priority")

AMPLE = 60


def run(coroutine_function, *arguments):
    """In a thread, since Playwright may have left a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine_function(*arguments)).result()


def views(ruleset):
    for table in every_version(dealt(ruleset)):
        if table.to_act is not None:
            yield perspective(table.match, table.to_act)


def telling_view(budget=expert.BUDGET):
    """One in which this search is told apart from `steady`, and a short one from a full one."""

    def is_telling(view):
        others = {steady.choose(view, Random(1))}
        if budget != expert.BUDGET:
            others.add(expert.choose(view, Random(1)))
        return expert.choose(view, Random(1), budget) not in others

    return next(filter(is_telling, views(RULESETS["classic"])))


def the_worker():
    return psutil.Process(run(in_background, os.getpid))


@pytest.fixture(scope="module")
def one_worker():
    pool = Pool(1, (worker.warm_up, ()))
    yield pool
    # The pool replaces a worker only when it is next given work.
    psutil.Process(pool.submit(lambda: (os.getpid, ()), 0, AMPLE).result()).kill()


@pytest.fixture(autouse=True)
def _patient_pool(one_worker, monkeypatch):
    monkeypatch.setattr(thinking, "pool", lambda: one_worker)
    monkeypatch.setattr(thinking, "MOVE_FROZEN_AFTER", AMPLE)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_worker_makes_the_experts_own_move(ruleset):
    for view in islice(views(ruleset), 8):
        thought = run(think, view, "code:7", time.time() + AMPLE)
        assert thought.move == expert.choose(view, Random("code:7"))
        assert thought.effort is (Effort.FULL if len(view.legal) > 1 else Effort.FORCED)
    assert run(in_background, max, [ruleset]) == ruleset


def test_a_worker_is_small_and_meek_and_ignores_ctrl_c():
    process = the_worker()
    assert process.nice() == min(os.nice(0) + 10, 19)
    assert process.num_threads() == 2  # One listens and one thinks, so BLAS has none of its own.
    assert run(in_background, eval, "'django' in __import__('sys').modules", {}) is False
    process.send_signal(signal.SIGINT)
    assert the_worker() == process


def test_a_search_that_starts_late_is_shortened(monkeypatch):
    monkeypatch.setattr(thinking, "HURRY_WITHIN", 2 * AMPLE)
    view = telling_view(thinking.SHORT_BUDGET)
    short = expert.choose(view, Random(1), thinking.SHORT_BUDGET)
    assert run(think, view, 1, time.time() + AMPLE) == (short, Effort.SHORTENED)


@pytest.mark.serial
def test_steady_moves_while_the_pool_is_busy():
    view = telling_view()

    async def behind_other_work():
        await in_background(os.getpid)
        busy = asyncio.create_task(in_background(time.sleep, 1.2))
        await asyncio.sleep(0.1)
        return await thinking.best_move(view, 1), busy.done(), await busy

    assert run(behind_other_work) == (steady.choose(view, Random(1)), False, None)


@pytest.mark.serial
def test_moves_go_soonest_first_and_before_background_work():
    view, finished = telling_view(), []

    async def note(name, work):
        await work
        finished.append(name)

    async def crowd():
        await asyncio.gather(
            in_background(time.sleep, 0.3),
            note("background", in_background(os.getpid)),
            note("later", think(view, 1, time.time() + 2 * AMPLE)),
            note("sooner", think(view, 1, time.time() + AMPLE)),
        )

    run(crowd)
    assert finished == ["sooner", "later", "background"]


@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_steady_moves_for_a_lost_worker_and_then_the_pool_recovers(fault, monkeypatch):
    view, lost = telling_view(), the_worker()

    async def think_through_the_fault():
        lost.suspend()
        if fault == "killed":
            asyncio.get_running_loop().call_later(0.2, lost.kill)
        return await think(view, 1, time.time() + AMPLE)

    with monkeypatch.context() as patch:
        patch.setattr(thinking, "MOVE_FROZEN_AFTER", 0.2 if fault == "frozen" else AMPLE)
        assert run(think_through_the_fault) == (steady.choose(view, Random(1)), Effort.FALLBACK)
    assert run(think, view, 1, time.time() + AMPLE) == (expert.choose(view, Random(1)), Effort.FULL)
    assert not lost.is_running()


def test_a_worker_that_died_at_rest_costs_no_work():
    lost = the_worker()
    lost.kill()
    os.waitid(os.P_PID, lost.pid, os.WEXITED | os.WNOWAIT)
    assert the_worker() != lost


def test_work_that_fails_is_logged_and_costs_no_worker(caplog):
    process = the_worker()
    for function in (math.sqrt, lambda _: "cannot be pickled"):
        with pytest.raises(ThinkingUnavailableError):
            run(in_background, function, -1)
    assert "ValueError" in caplog.text
    assert the_worker() == process


@pytest.mark.parametrize(
    ("cores", "quota", "size"),
    [(1, None, 1), (2, "max 100000", 2), (64, None, 4), (64, "300000 100000", 2), (8, "5 10", 1)],
)
def test_the_size_follows_the_cores_and_a_containers_quota(
    cores, quota, size, tmp_path, monkeypatch
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores))
    if quota:
        (tmp_path / "cpu.max").write_text(quota)
    assert thinking.usual_size(tmp_path / "cpu.max") == size
