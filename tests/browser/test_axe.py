"""No serious or critical fault on any page, and nothing cut off, in each language and theme."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import get_resolver, reverse

from tables.board.frames import swap
from tables.puzzles.shipped import shipped
from tests.browser.audit import Auditor
from tests.cluster.workers import wait_for_log
from tests.harness.client import PASSWORD, TableScreen, Visitor
from tests.harness.gathering import gather
from tests.harness.server import BATAK, Server, site_environment

pytestmark = pytest.mark.slow
in_each_language = pytest.mark.parametrize("language", dict(settings.LANGUAGES))

# Every other route is opened and audited, and fails the test if it never shows a page.
NOT_PAGES = {
    *("set_language", "play_bots", "invite", "start_now", "give_up", "sit", "leave", "rematch"),
    *("choose_face", "record", "download_data", "service_worker", "manifest", "keep_waiting"),
    *("introduce", "take_seat", "only_watch", "ask_for_seat", "chat", "report_line"),
    *("play_in_room", "leave_room", "room_of_table", "puzzle_try", "offline_pack"),
    *("robots", "sitemap", "download_guest_data"),
}
ROOM_PAGES = {"room", "room_game", "room_matches", "manage_room"}
ADMIN_LISTS = (
    *("tables/table", "tables/finishedmatch", "tables/report", "tables/room"),
    *("accounts/player", "accounts/user", "admin/logentry", "tables/bulletin"),
)


@pytest.fixture(scope="module")
def server():
    env = {"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 50, "EMAIL_URL": "consolemail://"}
    with Server(env=env | {"PYTHONUNBUFFERED": 1}) as server:
        yield server


@pytest.fixture(scope="module")
def regulars(server):
    """A guest and a member who have finished a match together, and the routes' arguments."""
    guest = Visitor(server.url)
    member = Visitor(server.url).sign_up("Işık", email="isik@example.org")
    code = guest.open_table(deals=1)
    pages = [guest.connect(code), member.sit(code).connect(code)]
    pages[0].send("start")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda page: page.play_until().close(), pages))
    room = guest.post("/r/new/", name="Perşembe", table=code).split("/")[2]
    member.post("/chat/r1/", text="Bir daha? مرحبا")
    member.post(f"/m/{code}/review/")
    member.post(f"/t/{code}/report/0/", reason="name")
    Visitor(server.url).post("/accounts/password/reset/", email="isik@example.org")
    wait_for_log(server, "/reset/key/")
    uidb36, key = re.search(r"/reset/key/(\w+)-(\S+)/", server.log).groups()
    [(player_id,)] = server.sql("select id from accounts_player where user_id is not null")
    arguments = {
        "code": code,
        "seat": 1,
        "player_id": player_id,
        "uidb36": uidb36,
        "key": key,
        "room": room,
        "variant": "classic",
        "puzzle_id": next(iter(shipped())),
    }
    return guest, member, arguments


@pytest.fixture
def auditor():
    return Auditor(fit=True)


@pytest.fixture
def page_of(new_page, auditor):
    """A browser with a visitor's cookies: a desktop in English, a phone in Arabic, and the
    narrowest phone in Turkish, whose words are longest.
    """

    def open_page(visitor, language):
        page = new_page(language, phone=language != "en", reduced_motion="reduce")
        if language == "tr":
            page.set_viewport_size({"width": 320, "height": 568})
        page.context.add_cookies(
            [{"name": c.name, "value": c.value, "url": visitor.url} for c in visitor.cookies]
        )
        return auditor.equip(page)

    return open_page


def page_routes(patterns):
    """The names of the routes outside the admin."""
    for each in patterns:
        if not hasattr(each, "url_patterns"):
            assert each.name, f"Name the route {each.pattern}, so that it can be audited."
            yield from {each.name} - NOT_PAGES
        elif each.namespace != "admin":
            yield from page_routes(each.url_patterns)


def path_of(route, arguments):
    [(_, needed), *_] = get_resolver().reverse_dict[route][0]
    if route in ROOM_PAGES:
        arguments = {"code": arguments["room"]}
    return reverse(route, kwargs={name: arguments[name] for name in needed})


def check_with_dialogs(auditor, page, state):
    auditor.check(page, state)
    for dialog in page.locator("dialog").all():
        if dialog.locator("details").count():
            dialog.evaluate("(dialog) => dialog.showModal()")
            auditor.check(page, f"{state}, #{dialog.get_attribute('id')}, folded")
        dialog.evaluate("""(dialog) => {
          for (const fold of dialog.querySelectorAll("details")) fold.open = true;
          dialog.showModal();
        }""")
        auditor.check(page, f"{state}, #{dialog.get_attribute('id')}")
        page.keyboard.press("Escape")


@in_each_language
def test_every_route_as_a_guest_and_as_a_member(server, regulars, auditor, page_of, language):
    guest, member, arguments = regulars
    routes = list(page_routes(get_resolver().url_patterns))
    for who, visitor in {"guest": guest, "member": member}.items():
        page, seen = page_of(visitor, language), set()
        for route in routes:
            if route == "quick_play":
                visitor.post("/quick/", variant="classic")
            page.goto(server.url + path_of(route, arguments))
            assert page.get_attribute("html", "lang") == language, f"{route} is not a page."
            if (route, who) == ("review", "member"):
                page.wait_for_selector("#review[data-state=done]", timeout=120_000)
            # Many routes lead a guest to the sign-in page.
            if (path := urlsplit(page.url).path) not in seen:
                seen.add(path)
                auditor.check(page, who)
            if route == "quick_play":
                page.goto("about:blank")
                visitor.post("/quick/cancel/")
    auditor.report()
    assert set(routes) - auditor.routes == set()


@in_each_language
def test_errors_and_refused_forms(server, auditor, page_of, language):
    page = page_of(Visitor(server.url), language)
    assert page.goto(f"{server.url}/nowhere/").status == 404
    auditor.check(page)
    page.goto(f"{server.url}/accounts/signup/")
    for name, value in {"username": "Işık", "password1": "a", "password2": "b"}.items():
        page.fill(f"[name={name}]", value)
    page.click("[data-sign-up]")
    page.wait_for_selector(".errorlist")
    auditor.check(page, "refused")
    page.goto(server.url)
    page.context.clear_cookies()
    page.click("[data-play-bots=classic]")
    page.wait_for_selector(".error-page")
    auditor.check(page, "with no cookies")
    auditor.report()


@in_each_language
def test_the_table_in_each_phase_with_each_dialog(server, auditor, page_of, language):
    host = Visitor(server.url, language)
    code = host.open_table(deals=2)
    page, seat = page_of(host, language), host.connect(code)

    def check(phase):
        page.goto(f"{server.url}/t/{code}/")
        page.wait_for_selector(f"#table[data-phase={phase}]", state="attached")
        if phase == "play":
            page.evaluate("document.documentElement.dataset.fourColours = ''")
        check_with_dialogs(auditor, page, phase)

    check("waiting")
    seat.send("start")
    seat.play_until(lambda seat: seat.legal)
    check("bid")
    seat.move("13")
    seat.wait_for(lambda seat: seat.phase == "trump")
    check("trump")
    seat.play_until(lambda seat: seat.legal and len(seat.hand) == 11)
    check("play")
    seat.play_until().close()
    check("over")

    # This server shows a deal's score for no time at all, so the page gets that view again.
    screen, frames = TableScreen(), iter(seat.frames)
    while screen.attributes.get("phase") != "scored":
        screen.apply(frame := next(frames))
    parts = [swap(name, html) for name, html in screen.fragments.items() if name != "table"]
    page.route_web_socket("**/ws/**", lambda socket: socket.send("".join(parts) + frame))
    check("scored")
    auditor.report()


@in_each_language
def test_a_latecomers_door_and_what_a_table_of_friends_is_asked(server, auditor, page_of, language):
    host, friend, late = (Visitor(server.url, language) for _ in range(3))
    code, seats = gather([host, friend], variant="esli")
    pages = [page_of(visitor, language) for visitor in (host, late)]
    for page in pages:
        page.goto(f"{server.url}/t/{code}/")
    hosts, lates = pages
    lates.wait_for_selector("[data-only-watch]")
    check_with_dialogs(auditor, lates, "door")
    seats[1].send("tea")
    hosts.wait_for_selector("#tea-request")
    auditor.check(hosts, "asked for tea")
    hosts.click("[data-send=tea_yes]")
    lates.click("#door [data-opens=lost-seat]")
    lates.click("[data-ask-for-seat='2']")
    hosts.wait_for_selector("[data-send=give_seat]")
    auditor.check(hosts, "at tea, and asked for a seat")
    hosts.click(".break [data-opens=talk]")
    hosts.fill("[name=text]", "Çay geldi")
    hosts.click("[data-send-line]")
    hosts.click("#chat-log .said-by")
    auditor.check(hosts, "typing")
    for seat in seats:
        seat.close()
    auditor.report()


@in_each_language
def test_the_offline_table(server, auditor, page_of, language):
    page = page_of(Visitor(server.url), language)
    page.goto(f"{server.url}/offline/")
    page.click("[data-play-bots=ihaleli]")
    page.wait_for_selector("#choices [data-move]")
    check_with_dialogs(auditor, page, "bid")
    auditor.report()


@pytest.fixture(scope="module")
def admin(server, regulars):
    subprocess.run(
        [*BATAK, "createsuperuser", "--noinput", "--username", "Patron", "--email", ""],
        env=site_environment(server.data_dir, server.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}),
        check=True,
    )
    Visitor(server.url).open_table()
    return Visitor(server.url).sign_in("Patron")


@in_each_language
def test_the_admins_main_pages(server, admin, page_of, language):
    # Django's own layout has small links.
    page, auditor = page_of(admin, language), Auditor()
    page.goto(f"{server.url}/admin/")
    auditor.check(page)
    for name in ADMIN_LISTS:
        assert page.goto(f"{server.url}/admin/{name}/").ok
        auditor.check(page)
        for link in page.locator("#result_list tbody th a").all()[:1]:
            page.goto(link.evaluate("(link) => link.href"))
            auditor.check(page)
    auditor.report()


def test_the_audit_finds_faults_that_are_planted(server, auditor, page_of):
    page = page_of(Visitor(server.url), "en")
    page.goto(server.url)
    page.evaluate("""() => {
      document.querySelector("select").removeAttribute("aria-label");
      document.querySelector(".hero p").style.color = "#3a8a6a";
      document.querySelector(".way p").style.color = "#2b1d13";
      document.querySelector("h1").style.width = "1em";
      document.querySelector(".colophon").style.width = "110vw";
      document.querySelector(".way h2").style = "width: 3em; overflow: hidden; white-space: nowrap";
      document.querySelector("[data-invite]").style = "min-height: 0; height: 20px";
    }""")
    auditor.check(page)
    assert {tuple(re.findall(r": ([a-z-]+)", fault)[:2]) for fault in auditor.faults} >= {
        ("light", "select-name"),
        ("light", "calculated"),
        ("dark", "calculated"),
        *(("layout", kind) for kind in ("broken", "sideways", "cut", "small")),
    }
