"""What holds for every list."""

import re

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.admin.lists import ListAdmin
from accounts.models import Player
from tables.reports import services
from tests.admin.people import LOG, MATCHES, PLAYERS, REPORTS, TABLES, act, member
from tests.store import rows

pytestmark = pytest.mark.django_db


def every_list():
    metas = (model._meta for model in admin.site._registry)
    return [reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist") for meta in metas]


def queries_for(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return [query["sql"] for query in queries]


def add_one_of_everything(boss, number):
    players = [member(f"Member {number}"), *rows.new_players(1)]
    rows.played(rows.started(players))
    table = rows.started(players)
    services.file(*players, table.id, "name")
    act(boss, TABLES, "end", table.id)


def test_no_library_adds_a_list_without_the_sites_guards():
    assert [each for each in admin.site._registry.values() if not isinstance(each, ListAdmin)] == []


def test_more_rows_take_no_more_queries(boss):
    urls = ["/admin/", *every_list(), *(f"{url}?q=player+0" for url in (PLAYERS, MATCHES, REPORTS))]
    add_one_of_everything(boss, 0)
    few = {url: len(queries_for(boss, url)) for url in urls}
    for number in range(1, 4):
        add_one_of_everything(boss, number)
    assert {url: len(queries_for(boss, url)) for url in urls} == few


def test_a_long_list_is_counted_only_a_thousand_rows_ahead(boss):
    Player.objects.bulk_create(Player(name="Guest", name_key="guest") for _ in range(1020))
    assert "Found: more than 1000" in boss.get(PLAYERS).text
    assert "Found: 1021" in boss.get(PLAYERS, {"p": 41}).text


def plan_of(sql):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            return str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        cursor.execute("SET LOCAL enable_seqscan = off")
        return str(cursor.execute(f"EXPLAIN {sql}").fetchall())


def test_searches_and_narrow_filters_read_an_index(boss):
    urls = [f"{url}?q=deniz" for url in (PLAYERS, TABLES, MATCHES, REPORTS)]
    urls += [
        f"{MATCHES}?{query}" for query in ("kind=rated", "kind=solo", "game=classic", "player=1")
    ]
    urls += [f"{PLAYERS}?q=7", f"{PLAYERS}?last_seen=today", f"{TABLES}?stage=stuck", "/admin/"]
    for url in urls:
        for sql in queries_for(boss, url):
            plan = plan_of(sql)
            assert not re.search("(SCAN|Seq Scan on) (tables|accounts)_", plan), (url, plan)
            # PostgreSQL chooses among indexes by statistics, which empty tables lack.
            if url.startswith(MATCHES) and connection.vendor == "sqlite":
                assert "tables_table_finished_at" not in plan, (url, plan)


@pytest.mark.parametrize("odd", ["\0", "9" * 30, "9" * 5000, "-1", "²", "'\"%\\"])
def test_odd_input_never_breaks_a_page(boss, odd):
    for url in (PLAYERS, TABLES, MATCHES, REPORTS, LOG):
        for parameter in ("q", "p", "o", "player", "game"):
            assert boss.get(url, {parameter: odd}).status_code in (200, 302)
        assert boss.get(f"{url}{odd[:40].replace(chr(0), '%00')}/change/").status_code == 302
        assert act(boss, url, "ban", odd).status_code in (200, 400)
