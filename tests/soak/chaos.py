"""The faults. Workers, Redis and PostgreSQL each have a thread, so their troubles may overlap."""

import math
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random
from threading import Event

from tables.steps.pace import SILENCE
from tests.faults.checks import LAST_MOMENT

# In seconds. The longest outlasts a clock, and a page's patience with a silent socket.
SHORTEST, LONGEST = 0.2, 7
_WAYS = ("kill", "freeze", "stop")


class Chaos:
    """`calm` is the mean time between two faults of the workers. The services have twice that."""

    def __init__(self, site, seed, calm, report):
        self._site, self._seed, self._calm, self._report = site, seed, calm, report
        self.counts = Counter()
        # Each fault as its start, its end and its name.
        self.timeline = []
        # From now on the first worker is only ever frozen, so that its memory has time to grow.
        self.spares_the_first = False
        self._ending, self.is_abandoned = Event(), False
        self._threads, self._running = ThreadPoolExecutor(3), []
        # Each open page, as its worker and the time at which it connected.
        self._pages = []

    @contextmanager
    def page_at(self, worker):
        self._pages.append(page := (worker, time.time()))
        try:
            yield
        finally:
            self._pages.remove(page)

    def start(self):
        kinds = {
            "workers": [(whom, way) for whom in ("a worker", "both workers") for way in _WAYS],
            "Redis": [("Redis", way) for way in _WAYS],
            "PostgreSQL": [("PostgreSQL", way) for way in _WAYS],
        }
        self._running = [self._threads.submit(self._trouble, *each) for each in kinds.items()]

    def check(self):
        """Raises whatever kept a thread from bringing its process back."""
        for thread in self._running:
            if thread.done():
                thread.result()

    def end(self, *, abandon=False):
        """Returns once all is up again. If abandoned, what is down stays so, but none is frozen."""
        self.is_abandoned = abandon
        self._ending.set()
        self._threads.shutdown()

    def _trouble(self, name, kinds):
        random = Random(f"{self._seed} {name}")
        calm = self._calm * (1 if name == "workers" else 2)
        while True:
            for whom, way in random.sample(kinds, len(kinds)):
                rest, seconds = random.uniform(0, 2 * calm), random.uniform(SHORTEST, LONGEST)
                if self._ending.wait(rest):
                    return
                victims = self._victims(whom, way, random.choice(self._site.workers))
                whom = "a worker" if whom == "both workers" and len(victims) == 1 else whom
                self.timeline.append(entry := [time.time(), math.inf, f"{way} {whom}"])
                self.counts[entry[2]] += 1
                self._strike(victims, way, seconds)
                entry[1] = time.time()

    def _victims(self, whom, way, worker):
        site = self._site
        if whom in ("Redis", "PostgreSQL"):
            return [site.redis if whom == "Redis" else site.postgresql]
        if self.spares_the_first and way != "freeze":
            return site.workers[1:]
        return [worker] if whom == "a worker" else site.workers

    def _strike(self, victims, way, seconds):
        site = self._site
        # A shorter break need not count as an outage, and so need not give a fresh clock.
        is_outage = seconds > SILENCE + 1
        # Nor need the loss of a worker whose first page has only just come, before its pulse.
        serving = {worker for worker, since in self._pages[:] if since < time.time() - LAST_MOMENT}
        cut_off = serving if victims == [site.postgresql] else serving & {*victims}
        with ExitStack() as downtime:
            if victims in (site.workers, [site.postgresql]):
                downtime.enter_context(site.down(cuts_off=False))
            for victim in victims:
                self._harm(victim, way)
            began = time.time()
            if not self._ending.wait(seconds) and is_outage:
                site.cuts_off(*cut_off, at=began)
            for victim in victims:
                if way == "freeze":
                    victim.thaw()
                else:
                    self._restart(victim)
                downtime.close()

    def _harm(self, victim, way):
        process = victim.process
        if process.poll() is not None and not self.is_abandoned:
            self._report("no_process_ends_by_itself", f"One exited with {process.returncode}.")
        getattr(victim, way)()

    def _restart(self, victim):
        """As a service manager does. A worker will not start while the database is down."""
        began = time.time()
        while not self.is_abandoned:
            try:
                victim.start()
            except RuntimeError:
                if self._site.uptime(began, time.time()) > 60:
                    raise
                time.sleep(0.5)
            else:
                return
