"""One site on two processes, which hear of each other's work through Redis alone."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tables.rules.record import read_record, replay
from tables.runtime.sockets import IDENTITY_CHANGED
from tests.accounts.test_sockets import close_code
from tests.cluster.workers import RELAY_ONLY, at, started_together, wait_for_log
from tests.harness.client import PASSWORD, Visitor
from tests.harness.gathering import gather, settle, to_act

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workers(postgresql, redis):
    settings = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    with started_together(settings, settings, command=RELAY_ONLY) as servers:
        yield servers
        for server in servers:
            assert "Another process" not in server.log


def split(workers):
    return [Visitor(server.url) for server in workers * 2]


def has_heard(page):
    return any(place.startswith("said-") for place in page.fragments)


def test_starting_together_on_an_empty_database_migrates_it_once(workers):
    applied = workers[0].sql("SELECT app, name FROM django_migrations")
    assert ("tables", "0001_initial") in applied
    assert len(applied) == len(set(applied))


def test_four_players_on_two_workers_play_a_match(workers):
    visitors = split(workers)
    code, pages = gather(visitors)
    with ThreadPoolExecutor(4) as threads:
        totals = list(threads.map(lambda page: page.play_until().totals, pages))
    record = visitors[1].record(code)
    assert totals == [list(replay(read_record(record)).totals)] * 4


def test_talk_is_heard_once_on_each_worker_and_limited_across_them(workers):
    visitors = split(workers)
    code, (talker, far, near, _) = gather(visitors)
    second_tab = at(workers[1], visitors[0]).connect(code)
    for count, page in enumerate((talker, second_tab, talker), 1):
        page.send("say", phrase="tea")
        for listener in (far, near):
            listener.wait_for(lambda page, n=count: "".join(page.frames).count("☕") == n)
    second_tab.send("say", phrase="tea")
    assert second_tab.refusal() == "TOO_FAST"
    far.send("say", phrase="good_luck")
    for listener in (far, near):
        listener.wait_for(lambda page: "Good luck" in page.frames[-1])
        assert "".join(listener.frames).count("☕") == 3


def test_quick_play_seats_four_from_two_workers_at_one_table(workers):
    visitors = split(workers)
    for visitor in visitors:
        visitor.post("/quick/", variant="classic")
    codes = set()
    for visitor in visitors:
        with visitor.open_socket("/ws/queue/") as socket:
            while not (found := re.search(r'href="/t/(\w+)/"', socket.recv(30))):
                pass
        codes.add(found[1])
    assert len(codes) == 1


def test_the_lobby_of_one_worker_shows_the_tables_and_players_of_the_other(workers):
    def playing(html):
        return int(re.search(r'data-playing="(\d+)"', html)[1])

    with Visitor(workers[1].url).open_socket("/ws/lobby/") as lobby:
        before = playing(lobby.recv(30))
        player = Visitor(workers[0].url)
        player.connect(player.play_bots()).play_until(lambda page: page.legal)
        code = Visitor(workers[0].url).open_table(listed="true")
        for _ in range(10):
            if code in (frame := lobby.recv(30)):
                break
    assert code in frame
    assert playing(frame) > before


def test_a_ban_on_one_worker_closes_the_socket_and_pages_on_the_other(workers):
    admin, guest = Visitor(workers[0].url).sign_up("Patron"), Visitor(workers[1].url)
    workers[0].sql("UPDATE accounts_user SET is_staff = true, is_superuser = true")
    guest.post("/accounts/name/", name="Veli")
    page = guest.connect(guest.play_bots())
    [(pk,)] = workers[0].sql("SELECT id FROM accounts_player WHERE name = 'Veli'")
    admin.post("/admin/accounts/player/", action="ban", _selected_action=pk, confirmed="yes")
    assert close_code(page.socket) == IDENTITY_CHANGED
    with pytest.raises(HTTPError, match="403"):
        guest.get("/")


def test_wrong_passwords_on_both_workers_add_up(workers):
    Visitor(workers[0].url).sign_up("Ayşe")
    for server in (workers * 3)[:5]:
        Visitor(server.url).post("/accounts/login/", login="Ayşe", password="a wrong guess")
    for server in workers:
        refused = Visitor(server.url).post("/accounts/login/", login="Ayşe", password=PASSWORD)
        assert refused == "/accounts/login/"


@pytest.mark.parametrize(("fail", "recover"), [("kill", "start"), ("freeze", "thaw")])
def test_pages_and_moves_go_on_without_redis_and_news_returns(workers, redis, fail, recover):
    _, pages = gather(split(workers))
    recoveries = [server.log.count("answering again") for server in workers]
    failures = [server.log.count("Cannot use the Redis") for server in workers]
    getattr(redis, fail)()
    try:
        visitor = Visitor(workers[0].url).sign_up(f"After a {fail}")
        visitor.connect(visitor.play_bots()).play_until(lambda page: page.phase == "play")
        for server, count in zip(workers, failures, strict=True):
            wait_for_log(server, "Cannot use the Redis", count + 1)
    finally:
        getattr(redis, recover)()
    for server, count in zip(workers, recoveries, strict=True):
        wait_for_log(server, "answering again", count + 1)
    mover = to_act(pages)
    mover.move()
    settle(pages, mover.version + 1)
    mover.send("say", phrase="tea")
    for page in pages:
        page.wait_for(has_heard)


def test_pages_are_served_after_every_connection_has_dropped(workers):
    def visit(_):
        return Visitor(workers[0].url).play_bots()

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(visit, range(8)))
        workers[0].sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid != pg_backend_pid() AND state = 'idle'"
        )
        assert len(set(threads.map(visit, range(8)))) == 8
