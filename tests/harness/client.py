"""A visitor with cookies and a socket but no browser, for tests against a real server."""

import json
import re
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

PASSWORD = "thirteen tricks"

_TABLE = re.compile(r'<div id="table"([^>]*)>')
_ATTRIBUTE = re.compile(r'data-([\w-]+)="([^"]*)"')
_FRAGMENT_START = re.compile(r'<div id="([\w-]+)" hx-swap-oob="\w+"[^>]*>')
_LEGAL = re.compile(r'data-move="(\w+)" aria-disabled="false"')


class Visitor:
    def __init__(self, url, language="en", address=None):
        """`address` is forwarded, as by a proxy."""
        self._forwarded = {"X-Forwarded-For": address} if address else {}
        self.url, self.language = url, language
        self.cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self._opener.addheaders = [("Accept-Language", language), *self._forwarded.items()]

    def get(self, path, **headers):
        with self._opener.open(Request(self.url + path, None, headers), timeout=30) as response:
            return response.read().decode()

    def visit(self, path):
        """Returns the path of the page at which the browser would end up."""
        with self._opener.open(self.url + path, timeout=30) as response:
            return urlsplit(response.url).path

    def post(self, path, **fields):
        """Returns the path of the page at which the browser would end up."""
        if self._cookie("csrftoken") is None:
            self.get("/")
        body = urlencode({"csrfmiddlewaretoken": self._cookie("csrftoken"), **fields}).encode()
        with self._opener.open(Request(self.url + path, body), timeout=30) as response:
            return urlsplit(response.url).path

    def sign_up(self, name, password=PASSWORD, **fields):
        fields |= {"username": name, "password1": password, "password2": password}
        assert self.post("/accounts/signup/", **fields) == "/", f"{name} was refused."
        return self

    def sign_in(self, name, password=PASSWORD):
        assert self.post("/accounts/login/", login=name, password=password) == "/"
        return self

    def play_bots(self, variant="classic"):
        return self.post("/play/", variant=variant).split("/")[2]

    def play_rated_bots(self, variant="classic"):
        """For an account. Being rated, this match goes on with no page open."""
        self.post("/quick/", variant=variant)
        return self.post("/quick/now/").split("/")[2]

    def open_table(self, variant="ihaleli", **options):
        return self.post("/new/", variant=variant, **options).split("/")[2]

    def sit(self, code):
        self.post(f"/t/{code}/sit/")
        return self

    def record(self, code):
        return json.loads(self.get(f"/t/{code}/record.json"))

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    def open_socket(self, path, query="", **options):
        return connect(
            f"ws{self.url.removeprefix('http')}{path}?lang={self.language}{query}",
            **{"origin": self.url, "proxy": None, "max_queue": None, "legacy": True, **options},
            additional_headers={"Cookie": self.cookie_header, **self._forwarded},
        )

    def connect(self, code, **options):
        """A page at that table, once it has its first frame."""
        page = TablePage(self.open_socket(f"/ws/t/{code}/", **options))
        page.receive()
        return page

    def _cookie(self, name):
        return next((cookie.value for cookie in self.cookies if cookie.name == name), None)


class TableScreen:
    """What a page shows after the frames that it has been given."""

    def __init__(self):
        self.attributes, self.fragments = {}, {}

    def apply(self, frame):
        if table := _TABLE.search(frame):
            self.attributes = dict(_ATTRIBUTE.findall(table[1]))
        _, *parts = _FRAGMENT_START.split(frame)
        for element, html in zip(parts[::2], parts[1::2], strict=True):
            self.fragments[element] = html.removesuffix("</div>")

    @property
    def version(self):
        return int(self.attributes["version"])

    @property
    def phase(self):
        return self.attributes["phase"]

    @property
    def legal(self):
        places = ("choices", "hand", "open-top")
        return _LEGAL.findall("".join(self.fragments.get(place, "") for place in places))

    @property
    def hand(self):
        return re.findall(r'data-move="(\w+)"', self.fragments["hand"])

    @property
    def totals(self):
        row = r'data-seat="(\d)"(?=.*?data-total="(-?\d+)")'
        shown = re.findall(row, self.fragments["outcome"])
        return [int(total) for _, total in sorted(shown)]


class TablePage(TableScreen):
    def __init__(self, socket):
        super().__init__()
        self.socket, self.frames = socket, []

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def move(self, move=None):
        self.send("move", move=move or self.legal[0], version=self.version)

    def receive(self, timeout=30):
        frame = self.socket.recv(timeout)
        self.frames.append(frame)
        self.apply(frame)
        return frame

    def wait_for(self, condition, timeout=60):
        deadline = time.monotonic() + timeout
        while not condition(self):
            self.receive(max(0, deadline - time.monotonic()))
        return self

    def refusal(self):
        """The name of the reason in the next notice."""
        self.fragments.pop("notice", None)
        self.wait_for(lambda page: "notice" in page.fragments, timeout=20)
        return re.search(r'data-reason="(\w+)"', self.fragments["notice"])[1]

    def play_until(self, condition=lambda page: page.phase == "over"):
        """Answer each request for a nonce or a move, with the first legal one."""
        while not condition(self):
            version = self.version
            if "owes-nonce" in self.attributes:
                self.send("nonce", nonce="c0ffee")
            elif self.legal:
                self.move()
            self.wait_for(lambda page, version=version: page.version > version)
        return self

    def close(self):
        self.socket.close()
