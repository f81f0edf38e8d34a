"""A few low-priority processes, each fed by a thread that replaces it if it dies or freezes.

`ProcessPoolExecutor` would run the server's main module again in each worker, cannot put one job
before another, and cannot give up on a single worker.
"""

import logging
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import PriorityQueue
from threading import Lock, Thread, Timer
from typing import Any, NamedTuple, TypeAlias

logger = logging.getLogger(__name__)

Call: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]

# A busy machine leaves a worker little time, and starting it again would only waste that.
STARTS_WITHIN = 60
# Between the starts of one worker. It doubles for as long as the worker cannot run.
SHORTEST_REST, LONGEST_REST = 0.5, 30
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class ThinkingUnavailableError(Exception):
    """The pool had no time for the work, lost its worker, or the work itself failed."""


class _Job(NamedTuple):
    # The lowest goes first, and then the oldest.
    rank: float
    number: int
    # Asked when a worker is free, so that it can depend on the time left. None drops the job.
    prepare: Callable[[], Call | None]
    frozen_after: float
    future: Future[Any]


class _Worker:
    def __init__(self) -> None:
        # Outside the terminal's process group, Ctrl+C cannot reach it even while it starts.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
            apart = {"creationflags": flags}
        imports = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tables.runtime.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | imports | dict.fromkeys(_ONE_THREAD, "1"),
            **apart,
        )

    def call(self, call: Call, frozen_after: float) -> Any:
        """Raises ChildProcessError if the process is of no more use."""
        questions, answers = self.process.stdin, self.process.stdout
        assert questions and answers
        question = pickle.dumps(call)
        watchdog = Timer(frozen_after, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(question, questions)
            questions.flush()
            answer = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ChildProcessError("it died or froze") from None
        finally:
            watchdog.cancel()
        result, failure = pickle.loads(answer)
        if failure:
            raise RuntimeError(failure)
        return result

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class Pool:
    """From any thread. It grows to `size` workers as jobs wait; each first does `warm_up`."""

    def __init__(self, size: int, warm_up: Call) -> None:
        self.size = size
        self.first_started: float | None = None
        self._warm_up = warm_up
        self._jobs: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = count()
        self._lock = Lock()
        self._feeders = 0
        self._unfinished = 0
        self._ready: set[_Worker] = set()

    @property
    def ready(self) -> int:
        return len(self._ready)

    def warm(self) -> None:
        self._grow_to(1)

    def submit(
        self, prepare: Callable[[], Call | None], rank: float, frozen_after: float
    ) -> Future[Any]:
        """Its only error is ThinkingUnavailableError. Cancel the future to stop waiting."""
        future: Future[Any] = Future()
        self._count_unfinished(1)
        future.add_done_callback(lambda _: self._count_unfinished(-1))
        self._drop_cancelled()
        self._jobs.put(_Job(rank, next(self._numbers), prepare, frozen_after, future))
        self._grow_to(self._unfinished)
        return future

    def _count_unfinished(self, change: int) -> None:
        with self._lock:
            self._unfinished += change

    def _drop_cancelled(self) -> None:
        """Or they would pile up for as long as no worker can start."""
        with self._jobs.mutex:
            waiting = self._jobs.queue
            if len(waiting) > 2 * self._unfinished + 100:
                waiting[:] = sorted(job for job in waiting if not job.future.cancelled())

    def _grow_to(self, wanted: int) -> None:
        with self._lock:
            # One at a time, since the jobs that wait for a start say nothing about the load.
            if self.ready == self._feeders < min(wanted, self.size):
                self.first_started = self.first_started or time.time()
                self._feeders += 1
                Thread(target=self._keep_a_worker, name="tables-thinking", daemon=True).start()

    def _keep_a_worker(self) -> None:
        rest = SHORTEST_REST
        while True:
            started, worker = time.monotonic(), None
            try:
                worker = _Worker()
                worker.call(self._warm_up, STARTS_WITHIN)
                rest = SHORTEST_REST
                self._ready.add(worker)
                self._feed(worker)
            except Exception as error:
                if rest == SHORTEST_REST:
                    logger.warning("A thinking process will be replaced: %s", error)
            if worker:
                self._ready.discard(worker)
                worker.end()
            time.sleep(max(started + rest - time.monotonic(), 0))
            rest = min(2 * rest, LONGEST_REST)

    def _feed(self, worker: _Worker) -> None:
        while True:
            job = self._jobs.get()
            if worker.process.poll() is not None:
                self._jobs.put(job)
                raise ChildProcessError("it died")
            if job.future.set_running_or_notify_cancel():
                _do(job, worker)


def _do(job: _Job, worker: _Worker) -> None:
    try:
        if call := job.prepare():
            job.future.set_result(worker.call(call, job.frozen_after))
        else:
            job.future.set_exception(ThinkingUnavailableError("no worker was free in time"))
    except ChildProcessError:
        job.future.set_exception(ThinkingUnavailableError("the worker was lost"))
        raise
    except Exception:
        logger.exception("Work for a thinking process failed")
        job.future.set_exception(ThinkingUnavailableError("the work failed"))
