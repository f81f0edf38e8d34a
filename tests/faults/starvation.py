"""How long a busy machine kept the workers from running, so that they are not blamed for it."""

import time
from bisect import bisect
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

_EVERY = 0.1


class Starvation(Thread):
    def __init__(self, workers):
        super().__init__(daemon=True)
        self._workers, self._stopping = workers, Event()
        self._waited, self._samples = {}, []

    def between(self, start, end):
        lost, samples = 0, self._samples
        for index in range(bisect(samples, (start,)), len(samples)):
            at, newly_lost = samples[index]
            if at - newly_lost >= end + _EVERY:
                break
            lost += newly_lost
        return lost

    def run(self):
        before = time.time()
        while not self._stopping.wait(_EVERY):
            queued = max(map(self._newly_queued, self._workers))
            now = time.time()
            # Oversleeping shows a stall of the whole machine, which Linux's figure leaves out.
            self._samples.append((now, min(now - before, max(queued, now - before - _EVERY))))
            before = now

    def _newly_queued(self, worker):
        """The seconds for which its threads were ready and had no core. 0 except on Linux."""
        total, process = 0, worker.process
        with suppress(OSError):
            for path in Path(f"/proc/{process.pid}/task").glob("*/schedstat") if process else ():
                waited = int(path.read_text().split()[1]) / 1e9
                total += waited - self._waited.get(path, waited)
                self._waited[path] = waited
        return total

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self._stopping.set()
        self.join()
