"""The tables that are in mid-match when a fault strikes."""

import time
from contextlib import closing

from tests.faults.history import query
from tests.faults.pages import Page
from tests.harness.client import Visitor

PATIENCE = 90


def wait_until(condition, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)


class Crowd:
    """Five tables, with their people split between the workers.

    `friends` is four guests and two spectators, and one of the four will let a turn run out.
    `rated` is four accounts from quick play. `unwatched` is abandoned in mid-deal. At each of the
    other two, a person is thinking about a card on a worker of their own.
    """

    def __init__(self, site, doubles=False):
        self.site, self._doubles = site, doubles
        self._urls = [worker.url for worker in site.workers]
        self.pages, self.codes = [], []

    def gather(self):
        # Whatever is slow comes before any clock starts.
        members = [Visitor(self._urls[n % 2]).sign_up(f"Member{n}") for n in range(4)]
        guests = [Visitor(self._urls[n % 2]) for n in range(4)]
        self.friends = guests[0].open_table("ihaleli", deals=2)
        for guest in guests:
            guest.sit(self.friends)
        for worker, language in enumerate(("ar", "en")):
            self._open(Visitor("", language), self.friends, None, worker)
        friends = [self._open(each, self.friends, n, n % 2) for n, each in enumerate(guests)]
        self.dozer = friends[0]

        self.rated = self._play_rated(members)
        host = guests[0].connect(self.friends)
        host.send("start")
        host.wait_for(lambda page: page.phase != "waiting" or "owes-nonce" in page.attributes)
        host.close()
        deserter, *self.thinkers = self._ponder_alone([0, 0, 1])
        deserter.deserted = True
        deserter.leaving.set()
        self.unwatched = deserter.code
        assert self._running() == set(self.codes), "A match ended before the fault."
        self.dozer.awaits = "turn"
        self.gathered_at = time.time()

    def _play_rated(self, members):
        def seated():
            # As the waiting page does, so that nobody's place lapses.
            return sum('id="table"' in member.get("/quick/") for member in members) == 4

        for member in members:
            member.post("/quick/", variant="classic")
        wait_until(seated, "quick play")
        seats = query(
            self.site.database_url,
            "SELECT code, number FROM tables_table t JOIN tables_seat ON table_id = t.id"
            " JOIN accounts_player p ON player_id = p.id WHERE rated ORDER BY p.name",
        )
        for number, (member, (code, seat)) in enumerate(zip(members, seats, strict=True)):
            self._open(member, code, seat, number % 2)
        return seats[0][0]

    def _ponder_alone(self, workers):
        visitors = [Visitor(self._urls[worker]) for worker in workers]
        codes = [self._start_and_be_left(visitor) for visitor in visitors]
        pages = [
            self._open(visitor, code, 0, worker, think=0.02, awaits="version")
            for visitor, code, worker in zip(visitors, codes, workers, strict=True)
        ]
        wait_until(lambda: all(page.pondering.is_set() for page in pages), "the third trick")
        return pages

    def _start_and_be_left(self, host):
        """A match that had company runs on a strict clock, where one alone with bots would wait."""
        code = host.open_table("classic", target=101)
        leaver = Visitor(host.url).sit(code)
        with closing(host.connect(code)) as page:
            page.send("start")
            page.wait_for(lambda page: "owes-nonce" in page.attributes)
        leaver.post(f"/t/{code}/leave/")
        return code

    def _open(self, visitor, code, seat, worker, **habits):
        page = Page(visitor, code, seat, self._urls, worker)
        vars(page).update(habits, doubles=self._doubles and seat is not None)
        page.start()
        self.pages.append(page)
        if code not in self.codes:
            self.codes.append(code)
        return page

    def _running(self):
        rows = query(self.site.database_url, "SELECT code FROM tables_table WHERE stage <> 'over'")
        return {code for (code,) in rows}

    def play_out(self, patience):
        """Until every match has ended, or no table has changed for `patience` seconds."""
        for page in self.pages:
            page.think = 0.005
        latest, changed = None, time.monotonic()
        while time.monotonic() - changed < patience and self._running():
            time.sleep(0.5)
            versions = query(self.site.database_url, "SELECT sum(version) FROM tables_table")
            if versions != latest:
                latest, changed = versions, time.monotonic()
        present = [page for page in self.pages if not page.deserted]
        while time.monotonic() - changed < patience and any(
            page.screen.attributes.get("phase") != "over" for page in present
        ):
            time.sleep(0.05)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for page in self.pages:
            page.leaving.set()
        for page in self.pages:
            page.join(PATIENCE)
