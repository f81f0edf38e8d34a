"""A prepared query gives what the ORM gives, and most pages build no SQL."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import prepared
from tables.models import Seat, Table

pytestmark = pytest.mark.django_db


def _seen_since(since, name):
    return Player.objects.filter(last_seen_at__gt=since).exclude(name=name).order_by("pk")


def test_each_call_has_its_own_arguments():
    now = timezone.now()
    for days, name in enumerate(("Ada", "100%s", "O'Neil")):
        Player.objects.create(name=name, last_seen_at=now - timedelta(days=days))
    query = prepared(_seen_since)
    for days, name, found in (
        (1, "", 1),
        (3, "100%s", 2),
        (3, "O'Neil", 2),
        (3, "", 3),
        (0, "", 0),
    ):
        arguments = (now - timedelta(days=days), name)
        assert query(*arguments) == list(_seen_since(*arguments))
        assert len(query(*arguments)) == found


def test_columns_have_the_types_that_the_orm_gives(client):
    client.post("/play/", {"variant": "esli", "min_bid": "7"})
    table = Table.objects.get()
    [found] = prepared(lambda pk: Table.objects.filter(pk=pk))(table.pk)
    assert repr(model_to_dict(found)) == repr(model_to_dict(table))
    columns = Table.objects.values_list("created_at", "rated", "options", "code")
    assert repr(prepared(lambda: columns)()) == repr(list(columns))


def test_joined_models_are_refused():
    with pytest.raises(TypeError, match="whole models"):
        prepared(lambda: Seat.objects.select_related("table"))()


def test_a_guests_home_page_builds_no_sql_and_asks_who_they_are_once(client, monkeypatch):
    client.post("/new/", {"variant": "esli", "listed": "true"})
    client.get("/")
    monkeypatch.setattr(SQLCompiler, "as_sql", None)
    with CaptureQueriesContext(connection) as queries:
        assert "data-resume" in client.get("/").text
    assert sum('FROM "accounts_player"' in query["sql"] for query in queries) == 1
