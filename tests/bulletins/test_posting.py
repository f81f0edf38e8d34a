from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.bulletins import showing
from tables.bulletins.models import Bulletin
from tables.offline.page import offline_page
from tables.puzzles.queries.pack import pack_page
from tests.admin.people import signed_in

LIST = "/admin/tables/bulletin/"


@pytest.fixture
def boss(db, monkeypatch):
    monkeypatch.setattr(showing, "_copy", None)
    return signed_in("boss", is_superuser=True)


def post(boss, **fields):
    return boss.post(f"{LIST}add/", fields)


def test_each_language_gets_its_own_text_or_the_first(boss, client):
    post(boss, text_ar="سنعود قريبًا", text_tr=" <b>Bakım</b>\n var ")
    assert 'lang="tr" dir="auto">&lt;b&gt;Bakım&lt;/b&gt; var<' in client.get("/tr/rules/").text
    assert 'lang="ar" dir="auto">سنعود قريبًا<' in client.get("/en/learn/classic/").text
    assert "سنعود" in client.get("/nowhere/").text


def test_it_costs_a_page_no_query_and_stays_out_of_the_offline_copy(boss, client):
    post(boss, text_en="Restart at ten")
    with CaptureQueriesContext(connection) as queries:
        assert "Restart at ten" in client.get("/about/").text
    assert len(queries) == 0
    assert "bulletin" not in offline_page("en") + pack_page("en")


def test_it_ends_on_time_without_the_database(boss, monkeypatch):
    end = timezone.now() + timedelta(hours=1)
    post(boss, text_en="Restart at ten", ends_at=f"{end:%Y-%m-%dT%H:%M}")
    assert "Restart" in showing.html_in("en")
    monkeypatch.setattr(timezone, "now", lambda: end)
    assert showing.html_in("en") == ""


def test_withdrawing_a_notice_does_not_bring_back_the_one_before(boss, client):
    post(boss, text_en="Notice one")
    post(boss, text_en="Notice two")
    assert "Notice two" in client.get("/about/").text
    withdraw = {"action": "withdraw", "_selected_action": Bulletin.objects.latest("pk").pk}
    assert "Notice withdrawn" in boss.post(LIST, withdraw, follow=True).text
    assert "data-bulletin" not in client.get("/about/").text
    assert "nothing to change" in boss.post(LIST, withdraw, follow=True).text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text_en": "  "}, "at least one language"),
        ({"text_tr": "a" * 161}, "at most 160 characters"),
        ({"text_en": "Late", "ends_at": "2020-01-01T10:00"}, "That time has passed"),
        ({"text_en": "a\0b"}, "Null characters"),
        ({"text_en": "Far", "ends_at": "9999-12-31T23:59-05:00"}, "valid date"),
        ({"text_en": "Soon", "ends_at": "soon"}, "valid date"),
    ],
)
def test_a_bad_notice_is_refused_with_its_cause(boss, fields, reason):
    assert reason in post(boss, **fields).text
    assert not Bulletin.objects.exists()


def test_staff_need_the_permission(boss):
    assert post(signed_in("helper"), text_en="Hello").status_code == 403
