"""No request, however odd, gets a 500, a traceback or a long entry in the log."""

import html
import random
import re
import reprlib
from contextlib import closing
from urllib.parse import parse_qsl, urlencode

import pytest
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from tables.puzzles.shipped import shipped
from tables.routing import websocket_urlpatterns
from tests.harness.client import Visitor
from tests.harness.fuzzing import ROUNDS
from tests.harness.gathering import gather
from tests.harness.server import Server
from tests.server.requests import oddities
from tests.server.requests.wire import FORM, ask, handshake

LONGEST_LOG_LINE = 500
_SHORT = reprlib.Repr()
_SHORT.maxstring, _SHORT.maxother, _SHORT.maxdict = 150, 400, 20
_CONTROL = re.compile(
    r'<(?:input|select|textarea|button)[^>]* name="(\w+)"(?:[^>]* value="([^"]*)")?'
)
_ACTION = re.compile(r'<option value="([a-z_]+)"')
_QUERY = re.compile(r'href="[^"?]*\?([^"#]+)')
_POSTED_FROM_ELSEWHERE = {"variant": "classic", "level": "easy", "language": "en", "next": "/"}
_POSTED_FROM_ELSEWHERE |= {"text": "Hi", "key": "1", "own_name": "Ali", "player": "4", "seat": "1"}
_POSTED_FROM_ELSEWHERE |= {"cards": "SA H2"}
_NAMED = {"variant": "esli", "puzzle_id": next(iter(shipped()))}


def routes(patterns, prefix=""):
    """Each as a format, such as "/t/%(code)s/", and the names in it."""
    for each in patterns:
        pattern = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern)
        else:
            yield from ((f"/{form}", names) for form, names in normalize(pattern))


@pytest.fixture(scope="module")
def world():
    """A server with a row of each kind, who may ask it, and the codes of its tables and room."""
    settings = {
        "BATAK_PAUSE_SCALE": 0,
        "EMAIL_URL": "dummymail://",
        "BATAK_METRICS_TOKEN": "t" * 32,
    }
    with Server(settings | {"BATAK_TRUSTED_PROXIES": "127.0.0.1"}) as server:
        admin, guest, stranger = (Visitor(server.url) for _ in range(3))
        # The admin's actions fall on the first two.
        for name in ("First", "Second"):
            Visitor(server.url).sign_up(name)
        admin.sign_up("Boss")
        server.sql("UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE id = 3")
        finished, [page] = gather([admin])
        with closing(page):
            page.play_until()
        waiting = guest.open_table()
        admin.sit(waiting).post(f"/t/{waiting}/report/0/", reason="name")
        stranger.get("/")
        room = guest.post("/r/new/", name="Thursday", variant="esli").split("/")[2]
        guest.post("/chat/r1/", text="One more?")
        yield server, [admin, guest, stranger], [finished, waiting], room


def odd_request(path, usual, form, queries, rng):
    method = rng.choice(("GET", "POST") if rng.random() < 0.9 else oddities.METHODS)
    headers, body, query = dict(usual), b"", rng.choice(queries)
    if "Upgrade" in usual and method == "POST":
        method = "GET"
    if method != "GET":
        headers["Content-Type"], body = oddities.body(oddities.fields(form, rng), rng)
    if rng.random() < (0.7 if method == "GET" else 0.2):
        query = oddities.fields(query, rng)
    while rng.random() < 0.35:
        headers |= oddities.header(usual, rng)
    if rng.random() < 0.05:
        path += oddities.step(rng)
    return method, f"{path}?{urlencode(query)}" if query else path, headers, body


def offered(page, token, rng):
    """The fields of a page's forms, and the queries of its links."""
    form = {name: html.unescape(value) for name, value in _CONTROL.findall(page)}
    form = _POSTED_FROM_ELSEWHERE | form | {"csrfmiddlewaretoken": token}
    if "action" in form:
        form |= {"action": rng.choice(_ACTION.findall(page) or [form["action"]]), "confirmed": "1"}
    return form, [{}, *(dict(parse_qsl(html.unescape(each))) for each in _QUERY.findall(page))]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_odd_requests_to_every_route(world, seed):
    server, visitors, codes, room = world
    rng, failures, statuses = random.Random(seed), [], set()
    known = [*routes(get_resolver().url_patterns), *routes(websocket_urlpatterns)]
    known += [(path, []) for path in ("/healthz", "/metrics", "/static/css/site.css", "/static/")]
    for route, names in known:
        # The rest of the run needs its visitors signed in.
        among = (
            visitors[2:] if "logout" in route else visitors[:1] if "admin" in route else visitors
        )
        visitor = rng.choice(among)
        usual = FORM | {"Cookie": visitor.cookie_header}
        real = {name: rng.choice(codes) if name == "code" else rng.choice("012") for name in names}
        if "/r/%(code)s" in route:
            real["code"] = room
        elif "place" in names:
            real["place"] = rng.choice(["r1", "t2"])
        real |= {name: value for name, value in _NAMED.items() if name in names}
        page = ask(server, "GET", route % real, usual).text
        form, queries = offered(page, re.search(r"csrftoken=(\w+)", usual["Cookie"])[1], rng)
        usual |= handshake(server) if route.startswith("/ws/") else {}
        for _ in range(6):
            odd = {name: oddities.step(rng) for name in names if rng.random() < 0.2}
            request = odd_request(route % (real | odd), usual, form, queries, rng)
            logged = len(server.log)
            try:
                status = ask(server, *request).status
            except ConnectionError:
                status = 400  # Twisted hangs up on what is not HTTP.
            statuses.add(status)
            log = server.log[logged:]
            if status >= 500 or "Traceback" in log or len(log) > LONGEST_LOG_LINE:
                failures.append(f"{status} {_SHORT.repr(request)}\n{log[-300:]}")
    assert not failures, "\n".join(failures)
    assert {200, 302, 400, 403, 404} <= statuses
    assert ask(server, "GET", "/admin/", {"Cookie": visitors[0].cookie_header}).status == 200


def test_a_refusal_is_logged_in_one_short_line(site):
    visitor = Visitor(site.url)
    visitor.get("/")
    usual, logged = FORM | {"Cookie": visitor.cookie_header}, len(site.log)
    assert ask(site, "GET", "/?" + "a&" * 2000, usual).status == 400
    assert ask(site, "POST", "/play/", usual | {"Origin": "a.b" * 3000}).status == 403
    assert [len(line) < LONGEST_LOG_LINE for line in site.log[logged:].splitlines()] == [True] * 2
