"""The server's CPU for a visit to each common page: python -m tests.load.pages [--against REV].

Every visit is another visitor's, on a new connection. With --against, those commits are served
too, and each visit goes to every server in turn, so that the machine's drift reaches them all.
"""

import argparse
import ctypes
import gzip
import json
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import cycle
from pathlib import Path
from statistics import mean
from urllib.parse import urlencode

from tests.harness.client import Visitor
from tests.harness.server import Server

ROOT = Path(__file__).parents[2]
LANGUAGES = ("ar", "en")
# Of each kind: waiting for people, played by people, and played against bots.
TABLES = 6
MOVES_MADE = 20
# They are not counted, because they compile the templates.
FIRST_ROUNDS = 2
_STATIC = re.compile(r' (?:href|src)="(/static/[^"]+)"')
_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="(\w+)"')


class Browser:
    def __init__(self, server, language, cookies=""):
        self.language, self.cookies = language, SimpleCookie(cookies)
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.origin = server.url

    def fetch(self, path, form=None):
        """The body at the end of any redirects."""
        headers = {
            "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
            "Accept-Encoding": "gzip, deflate, br, zstd",
            "Accept-Language": f"{self.language},en-US;q=0.8",
            "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
        }
        if form:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.origin}
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = self.connection.getresponse()
        body = response.read()
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        if response.status == 302:
            return self.fetch(response.headers["Location"])
        assert response.status == 200, f"{path} gave {response.status}."
        zipped = response.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(body) if zipped else body).decode(errors="replace")


class Site:
    """A server whose clocks stand still, with tables in its lobby."""

    def __init__(self, server):
        self.server, self.milliseconds = server, defaultdict(list)
        self._clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(server.process.pid, ctypes.byref(self._clock))
        self._accounts = cycle([self._account(number) for number in range(TABLES)])
        self._alone = cycle([self._match_with_bots() for _ in range(TABLES)])
        matches = [self._match_of_people() for _ in range(TABLES)]
        self._seated = cycle([seat for seats in zip(*matches, strict=True) for seat in seats])
        self._rooms = [self._waiting_room() for _ in range(TABLES)]

    def visits(self, language):
        """Makes one of each, and pauses after it."""

        def visit(name, visitor, path, sign, form=None):
            cookies = visitor.cookie_header if visitor else ""
            browser = Browser(self.server, language, cookies)
            if form:
                form = {"csrfmiddlewaretoken": _TOKEN.search(browser.fetch("/"))[1], **form}
                browser.connection.close()
            page = self._measure(name, browser, lambda: browser.fetch(path, form))
            assert sign in page, f"{name} lacks {sign}."
            assert f'<html lang="{language}"' in page
            return page

        yield visit("home, new visitor", None, "/", f"/t/{self._rooms[0][1]}/")
        guest, code = next(self._alone)
        yield visit("home, guest with a match", guest, "/", f"/t/{code}/")
        yield visit("home, signed in", next(self._accounts), "/", "data-account")
        host, oldest = self._rooms.pop(0)
        host.post(f"/t/{oldest}/leave/")
        self._rooms.append(self._waiting_room())
        host, newest = self._rooms[-1]
        yield visit("home, lobby just changed", None, "/", f"/t/{newest}/")
        yield visit("table, new waiting room", host, f"/t/{newest}/", "data:image/svg")
        yield visit("table, against bots", guest, f"/t/{code}/", "data-move")
        player, code = next(self._seated)
        page = visit("table, four people", player, f"/t/{code}/", "data-move")
        yield page
        files, browser = set(_STATIC.findall(page)), Browser(self.server, language)
        yield self._measure(
            "files that a table names", browser, lambda: [*map(browser.fetch, files)]
        )
        yield visit(
            "POST /play/ and its table", None, "/play/", 'id="table"', {"variant": "ihaleli"}
        )
        for path in ("/new/", "/rules/", "/leaderboard/", "/history/"):
            yield visit(path, guest, path, "</main>")

    def _measure(self, name, browser, action):
        """All threads' user and system time, from connecting until the connection is gone."""
        self.server.wait_until_idle()
        before = time.clock_gettime(self._clock.value)
        with closing(browser.connection):
            result = action()
        self.server.wait_until_idle()
        used = time.clock_gettime(self._clock.value) - before
        self.milliseconds[name].append(1000 * used)
        return result

    def _account(self, number):
        return Visitor(self.server.url).sign_up(f"regular{number}")

    def _waiting_room(self):
        """Its link has not been drawn in Arabic or English, because its host reads Turkish."""
        host = Visitor(self.server.url, "tr")
        return host, host.open_table(listed="true")

    def _match_with_bots(self):
        guest = Visitor(self.server.url)
        code = guest.play_bots("ihaleli")
        with closing(guest.connect(code)) as page:
            page.play_until(lambda page: page.phase == "play" and page.legal and len(page.hand) < 9)
        return guest, code

    def _match_of_people(self):
        host, code = self._waiting_room()
        players = [host, *(Visitor(self.server.url).sit(code) for _ in range(3))]
        with ExitStack() as stack:
            pages = [stack.enter_context(closing(each.connect(code))) for each in players]
            pages[0].send("start")
            for page in pages:
                page.wait_for(lambda page: "owes-nonce" in page.attributes).send("nonce", nonce="5")
            for page in pages:
                page.wait_for(lambda page: page.phase == "bid")
            for _ in range(MOVES_MADE):
                [mover] = [page for page in pages if page.legal]
                version = mover.version
                mover.move()
                for page in pages:
                    page.wait_for(lambda page, version=version: page.version > version)
        return [(player, code) for player in players]


def _checkout(revision, stack):
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="batak-checkout-"))
    archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def measure(revisions, rounds):
    """Mean milliseconds, by visit and then by checkout."""
    with ExitStack() as stack:
        sites = {}
        for name in (*revisions, "now"):
            folder = ROOT if name == "now" else _checkout(name, stack)
            settings = {"PYTHONPATH": folder, "BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 100}
            server = stack.enter_context(closing(Server(settings, fresh=name != "now")))
            sites[name] = Site(server.start())
        for number in range(FIRST_ROUNDS + rounds):
            language = LANGUAGES[number % len(LANGUAGES)]
            for _ in zip(*(site.visits(language) for site in sites.values()), strict=True):
                pass
        return {
            visit: {
                name: round(mean(site.milliseconds[visit][FIRST_ROUNDS:]), 2)
                for name, site in sites.items()
            }
            for visit in sites["now"].milliseconds
        }


def _print(figures, revisions):
    heads = [*revisions, "now", *(f"/{revision}" for revision in revisions)]
    print(f"{'CPU in ms':28}", *(f"{head:>9}" for head in heads))
    for visit, used in figures.items():
        shares = [used["now"] / used[revision] for revision in revisions]
        print(f"{visit:28}", *(f"{each:9.2f}" for each in (*used.values(), *shares)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", nargs="+", default=[], metavar="REV", help="other commits")
    parser.add_argument("--rounds", type=int, default=40, help="visits to each page (default: 40)")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1.")
    figures = measure(options.against, options.rounds)
    if options.json:
        print(json.dumps(figures))
    else:
        _print(figures, options.against)


if __name__ == "__main__":
    main()
