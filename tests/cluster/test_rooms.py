"""One room on two processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.cluster.workers import started_together
from tests.harness.client import Visitor
from tests.rooms.test_sockets import in_room, named, open_room, shows

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workers(postgresql, redis):
    settings = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    with started_together(*[settings | {"BATAK_PAUSE_SCALE": 0}] * 2) as servers:
        yield servers


def test_six_friends_on_two_processes_get_one_table_one_chat_and_one_score(workers):
    people = [named(server.url, f"Friend {at}") for at, server in enumerate(workers * 3)]
    room = open_room(people[0])

    def all_press():
        with ThreadPoolExecutor(6) as threads:
            [path] = set(threads.map(lambda person: person.post(f"{room}play/"), people))
        return path.split("/")[2]

    code = all_press()
    pages = [person.connect(code) for person in people]
    seated = [page for page in pages if "seat" in page.attributes]
    assert len(seated) == 4
    people[0].post("/chat/r1/", text="one more?")
    for page in pages:
        shows(page, "one more?", "chat-feed")
    next(page for page in seated if page.attributes["seat"] == "0").send("start")
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda page: page.play_until(), seated))
    with in_room(Visitor(workers[1].url), room) as page:
        shows(page, f"/m/{code}/", "room-score")
        assert page.fragments["room-score"].count("data-played>1<") == 8

    following = all_press()
    for person, earlier in zip(people, pages, strict=True):
        with closing(person.connect(following)) as page, closing(earlier):
            assert earlier in seated or "seat" in page.attributes
    assert workers[0].sql("SELECT count(*) FROM tables_table") == [(2,)]
