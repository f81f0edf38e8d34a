import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from tables.reports.models import Report
from tables.reports.views import REPORTS
from tables.store import play
from tests.store import rows

pytestmark = pytest.mark.django_db


@pytest.fixture
def me(client):
    client.post(reverse("rename"), {"name": "Deniz"})
    return Player.objects.get(name="Deniz")


@pytest.fixture
def table(me):
    return rows.started([me, Player.objects.create(name="<i>Rude")])


def address(table, seat=1):
    return reverse("report", args=[table.code, seat])


def test_a_player_reports_another_once_and_is_thanked_in_their_language(client, me, table):
    assert "Report <bdi>&lt;i&gt;Rude</bdi>" in client.get(address(table)).text
    for reason in ("name", "conduct"):
        arabic = {"Accept-Language": "ar"}
        page = client.post(address(table), {"reason": reason}, follow=True, headers=arabic).text
        assert "شكرًا لك" in page and f'href="/t/{table.code}/"' in page and "<i>Rude" not in page
    report = Report.objects.get()
    assert (report.reporter, report.reason, report.name_then) == (me, "name", "<i>Rude")


def test_someone_who_left_can_still_report_after_the_match(client, me, table):
    play.leave(table, me.pk)
    rows.played(table)
    client.post(address(table), {"reason": "conduct"})
    assert Report.objects.get().table_id == table.id


@pytest.mark.parametrize(
    ("seat", "data", "complaint"),
    [
        (0, {"reason": "name"}, "cannot report yourself"),
        (2, {"reason": "name"}, "no person in that seat"),
        (9, {"reason": "name"}, "no person in that seat"),
        (1, {"reason": "my own words"}, "Choose a reason"),
        (1, {}, "Choose a reason"),
        (1, {"reason": "name", "accused": "0"}, "Someone else sits there"),
    ],
)
def test_a_report_that_makes_no_sense_is_refused_with_why(client, table, seat, data, complaint):
    assert complaint in client.post(address(table, seat), data).text
    assert not Report.objects.exists()


def test_a_spectator_cannot_report(table):
    spectator = Client()
    assert spectator.post(address(table), {"reason": "name"}).status_code == 403
    spectator.post(reverse("rename"), {"name": "Onlooker"})
    assert spectator.post(address(table), {"reason": "name"}).status_code == 403
    assert not Report.objects.exists()


def test_reports_are_rate_limited(client, me):
    for other in rows.new_players(REPORTS.most + 1):
        response = client.post(address(rows.started([me, other])), {"reason": "name"})
    assert response.status_code == 429 and "checked" in response.text
    assert Report.objects.count() == REPORTS.most
