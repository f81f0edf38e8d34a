"""One run: parties play while faults strike, and each match is judged soon after it ends."""

import asyncio
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import psycopg

from tables import storage
from tests.faults.checks import LAST_MOMENT, Evidence, breaches
from tests.faults.witness import CLAIM
from tests.harness.crashes import crashes_in
from tests.soak.chaos import Chaos
from tests.soak.memory import Memory, gauges, left_behind
from tests.soak.parties import Party

# In seconds. `batak verify` takes a second to start, however many records it is given.
JUDGE_EVERY = 20
# The share of a run after which one worker is no longer killed.
SPARED_AFTER = 1 / 3
# A page that plays by the rules meets these when it is late, repeats itself or is in an outage.
FAIR_REFUSALS = {
    "STALE",
    "UNAVAILABLE",
    "AWAY",
    "NOT_YOUR_TURN",
    "ON_BREAK",
    "NOT_PLAYING",
    "STARTED",
}


class Batch(NamedTuple):
    codes: list
    pages: list


class Soak:
    def __init__(self, site, starvation, options):
        self.site, self.seed, self._options, self._starvation = (
            site,
            options.seed,
            options,
            starvation,
        )
        self.chaos = Chaos(site, options.seed, options.calm, self.report)
        self.memory = Memory(site.workers[0])
        # A game's quick-play queue takes one party at a time, or they would be mixed.
        self.queues = defaultdict(asyncio.Lock)
        # Those that have ended and are not yet judged.
        self.played = []
        self.counts, self.refusals, self.games, self.companies = (Counter() for _ in range(4))
        self.violations = []
        # Every version of each match that a violation names, as lines of text.
        self.suspects = []
        self.longest_wait = {"measured": 0, "allowing_for_a_busy_machine": 0}
        # No match starts any more, and no fault.
        self.is_ending = False
        self._began = time.time()

    def report(self, check, sentence):
        self.violations.append(f"{check}: {sentence}")
        self._say(self.violations[-1])

    async def run(self):
        loop = asyncio.get_running_loop()
        # A request to a frozen worker holds its thread.
        loop.set_default_executor(ThreadPoolExecutor(4 * self._options.tables + 2))
        at_rest = gauges(self.site.workers[0])
        parties = [Party(self, number) for number in range(self._options.tables)]
        try:
            self.chaos.start()
            async with asyncio.TaskGroup() as tasks:
                playing = [tasks.create_task(party.play_on()) for party in parties]
                tasks.create_task(self._watch())
                while playing or self.played:
                    if playing:
                        _, playing = await asyncio.wait(playing, timeout=JUDGE_EVERY)
                    sittings, self.played = self.played, []
                    await asyncio.to_thread(self._judge, sittings)
        finally:
            self.is_ending = True
            self.chaos.end(abandon=True)
        self._judge_the_workers(at_rest)

    async def _watch(self):
        options = self._options
        while True:
            self.chaos.check()
            self.memory.sample(self.games.total() + len(self.played))
            done = max(
                self.counts["moves"] / options.moves, (time.time() - self._began) / options.seconds
            )
            self.chaos.spares_the_first = done >= SPARED_AFTER
            if done >= 1:
                break
            await asyncio.sleep(1)
        self.is_ending = True
        await asyncio.to_thread(self.chaos.end)
        self.chaos.check()

    def _judge(self, sittings):
        if not sittings:
            return
        batch = Batch([each.code for each in sittings], [p for s in sittings for p in s.pages])
        evidence = self._evidence(
            batch, {each.code: each.record for each in sittings if each.record}
        )
        for check, sentences in breaches(evidence, self.a_timeout_plays_the_selection).items():
            for sentence in sentences:
                self.report(check, sentence)
                for code in filter(sentence.__contains__, batch.codes):
                    self.suspects += [_line(*version) for version in evidence.histories[code]]
        for lenient, name in enumerate(self.longest_wait):
            waits = [wait for *_, wait in evidence.waits(lenient)]
            self.longest_wait[name] = max(self.longest_wait[name], *waits)
        for code, company, pages, _ in sittings:
            self.games[evidence.ending(code).ruleset.key] += 1
            self.companies[company] += 1
            self.counts.update(_counts(evidence, code, pages))
        self._say(f"{self.counts['moves']} moves in {self.games.total()} matches are judged.")

    def _evidence(self, batch, records):
        while True:
            try:
                return Evidence(self.site, batch, self._starvation, records)
            except psycopg.OperationalError:
                if self.chaos.is_abandoned:
                    raise
                time.sleep(0.5)

    def a_timeout_plays_the_selection(self, evidence):
        """If no fault came near it, and the site had time to store it."""
        for page in evidence.crowd.pages:
            for at, position, move in page.left_selected:
                found = evidence.moves.get(page.code, {}).get(position)
                turns = [t for t in evidence.timeouts(page.code) if at < t.deadline]
                if not turns or (found and found.move == move):
                    continue
                ended = turns[0].deadline
                faults = self.chaos.timeline
                is_calm = not any(start < ended and at - 10 < end for start, end, _ in faults)
                if is_calm and evidence.blame(at, ended) > LAST_MOMENT:
                    yield f"{move} was selected by {page} at {position}; the record has {found}."

    def _judge_the_workers(self, at_rest):
        for number, worker in enumerate(self.site.workers):
            if above := left_behind(worker, at_rest):
                self.report(
                    "nothing_is_left_behind", f"Worker {number} has {above}, from {at_rest}."
                )
            for crash in crashes_in(worker.log, ["OperationalError"])[:10]:
                self.report("nothing_crashes", f"Worker {number} logged:\n{crash}")
        for reason in self.refusals.keys() - FAIR_REFUSALS:
            self.report("no_fair_message_is_refused", f"{reason}, {self.refusals[reason]} times.")

    def _say(self, text):
        print(f"{time.time() - self._began:5.0f} s  {text}", file=sys.stderr, flush=True)

    def figures(self):
        return {
            "seconds": time.time() - self._began,
            **dict(sorted(self.counts.items())),
            "matches": self.games.total(),
            "matches_by_game": self.games,
            "matches_by_company": self.companies,
            "faults": self.chaos.counts.total(),
            "faults_by_kind": self.chaos.counts,
            "refusals": self.refusals,
            "longest_wait_past_a_deadline": self.longest_wait,
            "memory_of_the_spared_worker": self.memory.figures(),
            "violations": len(self.violations),
        }


def _line(at, table):
    return f"{at:.2f} {table.code} {table.version} {table.deadline} {storage.dump(table)}"


def _counts(evidence, code, pages):
    recorded, history = evidence.moves.get(code, {}).values(), evidence.histories[code]
    seats = evidence.ending(code).seats
    unburied = {table.match.deal_number: table.unburied for _, table in history if table.match}
    return {
        # The cards that follow a claim are not counted.
        "moves": len(recorded),
        "moves_by_people": sum(
            not (each.automatic or seats[each.chooser].bot) for each in recorded
        ),
        "moves_acknowledged": sum(len(page.acknowledged) for page in pages),
        "claims": sum(each.move == CLAIM for each in recorded),
        "cards_unburied": sum(unburied.values()),
        "timeouts": len(list(evidence.timeouts(code))),
        "fresh_clocks": len(list(evidence.fresh_clocks(code))),
        "frames": sum(len(page.frames) for page in pages),
    }
