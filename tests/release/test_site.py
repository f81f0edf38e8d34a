"""Today's code opens the site that the release left behind, on both databases."""

import json
import re
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from tables.rules.record import read_record, replay
from tests.harness.client import Visitor
from tests.harness.server import Server
from tests.harness.services import PostgreSQL
from tests.release.frozen import SITE, restore_postgresql, restore_sqlite

TABLES = SITE["tables"]


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
)
def site(request):
    """No clock runs out, so that a match waits for its own test."""
    pace = {"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 1000}
    server = Server({"SECRET_KEY": SITE["secret_key"], "DATABASE_URL": "", **pace})
    for file in server.data_dir.glob("batak.db*"):
        if file.is_file():
            file.unlink()
    restore_sqlite(server.data_dir / "batak.db")
    with ExitStack() as running:
        if request.param == "postgresql":
            server.env["DATABASE_URL"] = running.enter_context(PostgreSQL(durable=False)).url
            restore_postgresql(server.env["DATABASE_URL"], server.data_dir / "batak.db")
        yield running.enter_context(server)


def returning(site, name):
    """A visitor with the cookie that the release gave them."""

    class Reply:
        def info(self):
            return self

        def get_all(self, header, default):
            return [f"sessionid={SITE['sessions'][name]}; Path=/"] * (header == "Set-Cookie")

    visitor = Visitor(site.url)
    visitor.cookies.extract_cookies(Reply(), Request(site.url))
    return visitor


def data_of(visitor):
    return json.loads(visitor.get("/accounts/data.json"))


def as_far_as(released, today):
    """`today` without the keys that have been added since the release."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: as_far_as(released[key], today[key]) for key in released if key in today}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return list(map(as_far_as, released, today))
    return today


def play_to_the_end(*pages):
    while pages[0].phase != "over":
        for page in pages:
            if "owes-nonce" in page.attributes:
                page.send("nonce", nonce="c0ffee")
            elif page.phase in ("bid", "trump", "play") and page.legal:
                page.move()
        pages[0].wait_for(lambda page, seen=pages[0].version: page.version > seen)
        while len({page.version for page in pages}) > 1:
            min(pages, key=lambda page: page.version).receive()
    for page in pages:
        page.close()


def assert_finished_from_where_it_stood(site, table):
    record = Visitor(site.url).record(table["code"])
    assert replay(read_record(record)).winner is not None
    if table["deal"]:
        made = read_record(record).deals[table["deal"] - 1].moves
        assert " ".join(made).startswith(table["moves"])


@pytest.mark.parametrize("name", [name for name in SITE["passwords"] if name != "banned"])
def test_each_account_opens_with_its_cookie_and_with_its_password(site, name):
    assert data_of(returning(site, name))["name"] == name
    assert data_of(Visitor(site.url).sign_in(name, SITE["passwords"][name]))["name"] == name


def test_the_ban_holds(site):
    with pytest.raises(HTTPError, match="403"):
        returning(site, "banned").get("/")


@pytest.mark.parametrize("name", SITE["seen"])
def test_history_ratings_and_reports_are_as_they_were(site, name):
    visitor, seen = returning(site, name), SITE["seen"][name]
    assert re.findall(r'data-match="(\w+)"', visitor.get("/history/")) == seen["history"]
    if seen["data"]:
        today = data_of(visitor) | {"last_seen_at": seen["data"]["last_seen_at"]}
        assert as_far_as(seen["data"], today) == seen["data"]
        profile = visitor.get(f"/players/{SITE['players'][name]}/")
        assert all(f">{each['rating']}?<" in profile for each in seen["data"]["ratings"])


@pytest.mark.parametrize("name", [name for name, table in TABLES.items() if table["record"]])
def test_a_finished_match_keeps_its_record_and_its_pages(site, name):
    code, record = TABLES[name]["code"], TABLES[name]["record"]
    visitor = returning(site, TABLES[name]["people"][0])
    assert as_far_as(record, visitor.record(code)) == record
    for path in (f"/m/{code}/", f"/m/{code}/replay/", f"/t/{code}/"):
        assert record["players"][0]["name"] in visitor.get(path)


def test_the_review_is_read_and_not_made_again(site):
    (review,) = SITE["seen"]["أحمد"]["data"]["reviews"]
    page = returning(site, "أحمد").get(f"/m/{review['code']}/review/")
    assert 'data-state="done"' in page
    assert page.count("data-mistake") == len(review["findings"]["mistakes"]) > 0


def test_the_superuser_finds_the_report(site):
    assert re.search(
        r"/admin/tables/report/1/", returning(site, "root").get("/admin/tables/report/")
    )


def test_a_newcomer_takes_no_released_id(site):
    newcomer = Visitor(site.url).sign_up("Newcomer")
    code = newcomer.play_bots()
    seated = f"tables_seat s JOIN tables_table t ON t.id = s.table_id WHERE code = '{code}'"
    assert site.sql(f"SELECT max(player_id) FROM {seated}")[0][0] > max(SITE["players"].values())


@pytest.mark.parametrize("name", ["shuffling", "bid", "trump", "play", "scored", "break", "away"])
def test_a_running_match_is_played_to_its_end(site, name):
    table = TABLES[name]
    pages = [returning(site, person).connect(table["code"]) for person in table["people"]]
    first = pages[0]
    if name not in ("shuffling", "scored"):  # These two move on by themselves.
        assert first.phase == table["phase"]
        assert sorted(first.hand) == table["first_hand"].split()
    if name == "break":
        assert not first.legal
        first.send("resume")
    if name == "away":
        pages[1].send("back")
    if name in ("break", "away"):
        version = first.version
        for page in pages:
            page.wait_for(lambda page: page.version > version)
    play_to_the_end(*pages)
    assert_finished_from_where_it_stood(site, table)
    if name == "play":
        for person in table["people"]:
            assert [each["matches"] for each in data_of(returning(site, person))["ratings"]] == [1]


def test_a_waiting_room_starts_with_those_who_sat_in_it(site):
    table = TABLES["waiting"]
    pages = [returning(site, person).connect(table["code"]) for person in table["people"]]
    assert pages[0].phase == "waiting"
    for page in pages:  # Either may be the host by now.
        page.send("start")
    play_to_the_end(*pages)
    assert Visitor(site.url).record(table["code"])["players"][1]["name"] == table["people"][1]


def test_a_seat_that_was_kept_for_a_rematch_is_taken(site):
    table = TABLES["rematch"]
    asker, invited = (returning(site, person) for person in table["people"])
    assert (
        invited.post(f"/t/{TABLES['before a rematch']['code']}/rematch/") == f"/t/{table['code']}/"
    )
    play_to_the_end(asker.connect(table["code"]), invited.connect(table["code"]))
    assert_finished_from_where_it_stood(site, table)


@pytest.mark.parametrize("name", ["abandoned", "closed"])
def test_a_table_with_nobody_at_it_comes_to_an_end(site, name):
    code = TABLES[name]["code"]
    page = Visitor(site.url).connect(code)
    unfinished = f"SELECT 1 FROM tables_table WHERE code = '{code}' AND deadline IS NOT NULL"
    page.wait_for(lambda _: not site.sql(unfinished)).close()
    assert code in Visitor(site.url).get(f"/t/{code}/")


def test_the_guest_who_was_in_the_queue_gets_a_table(site):
    guest = returning(site, "guest in the queue")
    guest.post("/quick/", variant="ihaleli")
    code = guest.post("/quick/now/").split("/")[2]
    seated = "SELECT player_id FROM tables_ticket k JOIN tables_table t ON t.id = k.table_id"
    assert site.sql(f"{seated} WHERE code = '{code}'") == [(SITE["players"]["guest in the queue"],)]
