"""People who find a table by the site's forms, play a match there, and go on to the next."""

import asyncio
import time
from http.client import HTTPException
from itertools import count
from random import Random
from typing import NamedTuple
from urllib.error import HTTPError

import psycopg

from tables.rules.ruleset import RULESETS
from tests.faults.history import query
from tests.harness.client import PASSWORD, Visitor
from tests.soak.pages import Page

LANGUAGES = ("en", "ar", "tr")
# A party plays in each in turn. Rated matches are of full length, and so hold the most moves.
COMPANIES = ("people", "mixed", "rated", "bots", "people", "mixed", "rated with bots")
# How often a match has a spectator, and someone who closes their page for good.
WATCHED, DESERTED = 0.15, 0.05
# A match is given up when it has not moved for so many seconds in which the site was up.
PATIENCE = 60


class Sitting(NamedTuple):
    code: str
    company: str
    pages: list
    # None if the match never ended.
    record: dict | None


class Party:
    """Parties start at different games and companies, so that even a short run has them all."""

    def __init__(self, soak, number):
        self._soak, self._number = soak, number
        self._random = Random(f"{soak.seed} party {number}")
        self._names = (f"Member{number}x{each}" for each in count())
        self._guests, self._members = [], {}

    async def play_on(self):
        games = list(RULESETS.values())
        for turn in count(self._number):
            game, company = games[turn % len(games)], COMPANIES[turn % len(COMPANIES)]
            if company.startswith("rated"):
                await self._play_rated(game, company)
            else:
                await self._play_unrated(game, company)
            if self._soak.is_ending:
                return

    async def _play_unrated(self, game, company):
        random = self._random
        if not self._guests or random.random() < 0.2:
            self._guests = [self._visitor() for _ in range(4)]
            for guest in self._guests:
                # Or a lost reply to a later form could leave someone unknown in a seat.
                await self._post(guest, "/accounts/avatar/", face="cat")
        people = {"people": game.seats, "bots": 1}.get(company) or random.randrange(2, game.seats)
        host, *others = visitors = random.sample(self._guests, people)
        level = random.choice(("easy", "steady", "steady"))
        options = {"variant": game.key, "deals": random.randint(1, 6), "level": level}
        path = await self._post(host, "/new/" if others else "/play/", **options)
        for guest in others:
            await self._post(guest, f"{path}sit/")
        await self._sit(path.split("/")[2], company, visitors)

    async def _play_rated(self, game, company):
        """Accounts play twice, so that a rating has one before it, and no limit is met."""
        members = self._members.pop((game.key, company), None)
        if members is None:
            people = game.seats if company == "rated" else 1
            members = self._members[game.key, company] = [
                await self._sign_up() for _ in range(people)
            ]
        async with self._soak.queues[game.key]:
            codes = await asyncio.gather(*(self._queue(each, game, members) for each in members))
        # An outage may keep some waiting until the others have been given bots.
        tables = {code: [] for code in codes}
        for member, code in zip(members, codes, strict=True):
            tables[code].append(member)
        await asyncio.gather(*(self._sit(code, company, each) for code, each in tables.items()))

    async def _sign_up(self):
        while True:
            # Behind a proxy, since one address may sign up only so often.
            member = self._visitor(address=f"198.51.100.{self._random.randrange(1, 255)}")
            name, password = next(self._names), {"password1": PASSWORD, "password2": PASSWORD}
            if await self._post(member, "/accounts/signup/", username=name, **password) == "/":
                member.name = name
                return member

    async def _queue(self, member, game, members):
        """Asks the database where they sit, since an outage may outlast the whole match."""
        seats = (
            "SELECT code FROM tables_table t JOIN tables_seat ON table_id = t.id"
            " JOIN accounts_player p ON player_id = p.id WHERE p.name = %s ORDER BY t.id"
        )
        before = len(await self._query(seats, member.name))
        path = "/"
        while len(tables := await self._query(seats, member.name)) == before:
            if path != "/quick/":
                path = await self._post(member, "/quick/", variant=game.key)
            elif len(members) == 1:
                path = await self._post(member, "/quick/now/")
            else:
                await asyncio.sleep(1)
                path = await self._request(member, member.visit, "/quick/")
        return tables[before][0]

    async def _sit(self, code, company, visitors):
        random, soak = self._random, self._soak
        pages = [Page(each, code, soak, Random(random.random())) for each in visitors]
        # A lone player's match would wait for them.
        if random.random() < DESERTED and company != "bots":
            pages[-1].deserts_at = random.randrange(20, 60)
        if random.random() < WATCHED:
            pages.append(Page(self._visitor(), code, soak, Random(random.random())))
        staying = [asyncio.create_task(page.stay()) for page in pages]
        try:
            has_ended = await self._await_the_end(code, pages, staying)
        finally:
            for task in staying:
                task.cancel()
        reader = self._visitor()
        record = await self._request(reader, reader.record, code) if has_ended else None
        soak.played.append(Sitting(code, company, pages, record))

    async def _await_the_end(self, code, pages, staying):
        """Whether it came."""

        def is_moving(changed_at):
            return self._soak.site.uptime(changed_at, time.time()) < PATIENCE

        while staying and is_moving(max(page.changed_at for page in pages)):
            done, staying = await asyncio.wait(staying, timeout=1)
            for task in done:
                task.result()
        latest, changed_at = None, time.time()
        while True:
            sql = "SELECT version, stage FROM tables_table WHERE code = %s"
            if (row := (await self._query(sql, code))[0]) != latest:
                latest, changed_at = row, time.time()
            if latest[1] == "over" or staying or not is_moving(changed_at):
                return latest[1] == "over"
            await asyncio.sleep(2)

    def _visitor(self, address=None):
        return Visitor("", self._random.choice(LANGUAGES), address)

    async def _post(self, visitor, path, **fields):
        return await self._request(visitor, visitor.post, path, **fields)

    async def _request(self, visitor, method, path, **fields):
        """Tries again, on either worker, after whatever an outage can cause."""
        began = time.time()
        while self._soak.site.uptime(began, time.time()) < PATIENCE:
            visitor.url = self._random.choice(self._soak.site.workers).url
            try:
                return await asyncio.to_thread(method, path, **fields)
            except HTTPError as error:
                if error.code != 503:
                    self._soak.report("every_request_is_answered", f"{path} got {error.code}.")
            except (OSError, HTTPException):
                pass
            await asyncio.sleep(0.5)
        raise TimeoutError(f"{path} was not answered in {PATIENCE} s.")

    async def _query(self, sql, *parameters):
        while True:
            try:
                return await asyncio.to_thread(
                    query, self._soak.site.database_url, sql, *parameters
                )
            except psycopg.OperationalError:
                await asyncio.sleep(0.5)
