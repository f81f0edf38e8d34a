"""Typing, keeping and reporting lines."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts import services as accounts
from tables.chat import queries, services
from tables.chat.models import ChatLine
from tables.reports.models import Report
from tables.reports.services import mark_handled
from tables.rooms.limits import EVENING_GAP
from tests.rooms.people import Friend, begun, friends

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return Friend("Host")


@pytest.fixture
def table(host):
    return host.go("/new/", variant="ihaleli")


def say(person, table, text, **fields):
    reply = person.post(f"/chat/t{table.id}/", {"text": text, **fields})
    return reply.status_code, reply.json()["refusal"]


def said():
    return list(ChatLine.objects.order_by("pk").values_list("text", flat=True))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  bir\r\n daha\t? ", "bir daha ?"),
        ("a\0b\u202ec", "a b c"),
        ("👨\u200d👩\u200d👧 می\u200cخواهم", "👨\u200d👩\u200d👧 می\u200cخواهم"),
        ("s\u0327" * 200, "ş" * 200),
        ("😄" * 200, "😄" * 200),
    ],
)
def test_a_line_is_tidied_and_kept(host, table, typed, kept):
    assert say(host, table, typed) == (200, "") and said() == [kept]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("x" * 201, "at most 200 characters, and this has 201"), (" \u200b ", "Type something")],
)
def test_a_line_that_is_too_long_or_empty_is_refused_with_the_reason(host, table, typed, reason):
    status, refusal = say(host, table, typed)
    assert status == 400 and reason in refusal and not said()


def test_a_line_sent_twice_is_said_once_and_a_flood_is_refused(host, table):
    assert {say(host, table, "one", key="k1") for _ in range(9)} == {(200, "")}
    assert [say(host, table, "more")[0] for _ in range(5)] == [200] * 4 + [429]
    assert said() == ["one"] + ["more"] * 4


def test_only_the_lines_that_are_shown_are_kept(host, table):
    for number in range(queries.MOST_SHOWN + 2):
        cache.clear()
        say(host, table, f"{number}")
    assert said() == [f"{number + 2}" for number in range(queries.MOST_SHOWN)]


def test_players_and_the_line_may_type_and_nobody_else(host, table):
    waiting, watching = friends(2)
    waiting.go(f"/t/{begun(table).code}/sit/")
    assert [say(each, table, "hi")[0] for each in (waiting, watching, Friend())] == [200, 403, 403]
    assert host.post("/chat/t999/", {"text": "hi"}).status_code == 403


@pytest.mark.parametrize(("path", "fields"), [("/new/", {"listed": "true"}), ("/play/", {})])
def test_other_tables_keep_to_the_phrases(host, path, fields):
    table = host.go(path, variant="ihaleli", **fields)
    assert (
        say(host, table, "hi")[0] == 403 and "chat-form" not in host.get(f"/t/{table.code}/").text
    )


def test_an_operator_can_switch_typing_off(host, table, settings):
    room = host.open_room()
    pages = (f"/t/{table.code}/", f"/r/{room.code}/")
    assert all("chat-form" in host.get(page).text for page in pages)
    settings.BATAK_CHAT = False
    assert not any("chat-form" in host.get(page).text for page in pages)
    assert "data-say" in host.get(pages[0]).text
    assert say(host, table, "hi") == (403, "Typing is switched off on this site.")
    assert host.post(f"/chat/r{room.pk}/", {"text": "hi"}).status_code == 403


def test_a_room_and_its_tables_share_one_chat_for_members_only(host):
    member, room = Friend("Member"), host.open_room()
    table = member.play(room)
    say(member, table, "at the table")
    host.post(f"/chat/r{room.pk}/", {"text": "in the room"})
    assert [line.text for line in queries.lines_in(f"r{room.pk}")] == said() != []
    host.manage(room, "remove", player=member.player.pk)
    assert say(member, table, "again")[0] == 403
    assert Friend("Stranger").post(f"/chat/r{room.pk}/", {"text": "hi"}).status_code == 403


def test_no_line_outlasts_the_evening_or_its_writer(host, table):
    assert queries.LINES_KEPT < EVENING_GAP
    say(host, table, "old")
    ChatLine.objects.update(created_at=timezone.now() - queries.LINES_KEPT - timedelta(seconds=1))
    say(host, table, "new")
    assert [line["text"] for line in accounts.personal_data(host.player)["chat"]] == ["new"]
    assert len(queries.lines_in(f"t{table.id}")) == 1
    services.forget_old_lines()
    assert said() == ["new"]
    accounts.delete_account(host.player)
    assert not said()


def test_a_report_keeps_the_line_for_the_admin_until_it_is_handled(host, table, admin_client):
    pest, stranger = friends(2)
    pest.go(f"/t/{table.code}/sit/")
    say(pest, table, "<b>rude</b>")
    path = f"/chat/report/{ChatLine.objects.get().pk}/"
    statuses = [each.post(path).status_code for each in (stranger, pest, host, host)]
    report = Report.objects.get()
    assert statuses == [404, 400, 200, 200] and (report.reporter, report.player) == (
        host.player,
        pest.player,
    )
    ChatLine.objects.all().delete()
    assert "&lt;b&gt;rude" in admin_client.get(f"/admin/tables/report/{report.pk}/change/").text
    mark_handled(report)
    assert Report.objects.get().words == ""
