"""What a worker holds on to. Only a process that lives long can show a slow leak."""

import re
import time
from statistics import linear_regression
from typing import NamedTuple

import psutil

from tests.harness.client import Visitor

METRICS_TOKEN = "only-for-the-soak"
# A worker that has just started may not have these yet.
RELAY_TASKS = 4


class Sample(NamedTuple):
    matches: int
    megabytes: float


class Memory:
    """The resident memory of one worker in its latest life, against the site's finished matches."""

    def __init__(self, worker):
        self._worker, self._process, self._samples = worker, None, []

    def sample(self, matches):
        if (process := self._worker.process) is None or process.poll() is not None:
            return
        if process is not self._process:
            self._process, self._samples = process, []
        try:
            self._samples.append(
                Sample(matches, psutil.Process(process.pid).memory_info().rss / 1e6)
            )
        except psutil.NoSuchProcess:
            self._samples = []

    def figures(self):
        """Caches fill in the first half of a life, so the growth is fitted to the second."""
        if not self._samples:
            return {}
        first, last = self._samples[0], self._samples[-1]
        late = [each for each in self._samples if 2 * each.matches >= first.matches + last.matches]
        figures = {
            "matches_in_its_life": last.matches - first.matches,
            "mb_halfway": late[0].megabytes,
            "mb_at_last": last.megabytes,
        }
        if late[0].matches < last.matches:
            slope = linear_regression(*zip(*late, strict=True)).slope
            figures["kb_a_match_in_the_second_half"] = 1000 * slope
        return figures


def gauges(worker):
    """Its tables, sockets and tasks."""
    text = Visitor(worker.url).get("/metrics", Authorization=f"Bearer {METRICS_TOKEN}")
    found = re.findall(r"^batak_(tables|sockets|tasks) (\S+)$", text, re.MULTILINE)
    return {name: int(float(value)) for name, value in found}


def left_behind(worker, at_rest, patience=45):
    """The gauges that stay above their level `at_rest` once every page has closed.

    A socket that was cut without a word is dropped only after 28 s.
    """
    deadline, most = (
        time.monotonic() + patience,
        at_rest | {"tasks": at_rest["tasks"] + RELAY_TASKS},
    )
    while True:
        above = {name: value for name, value in gauges(worker).items() if value > most[name]}
        if not above or time.monotonic() > deadline:
            return above
        time.sleep(0.5)
