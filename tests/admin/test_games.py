import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Seat, Table
from tables.quick_play import services as queue
from tables.quick_play.models import Ticket
from tables.quick_play.queries.leaving import quick_play_wait
from tables.ratings.models import Rating
from tables.reports import services as reports
from tables.reports.models import Report
from tables.rules.ruleset import CLASSIC, GOMMELI
from tables.state import Stage
from tables.store import live, play
from tables.store.writes import table_changed
from tests.admin.people import MATCHES, REPORTS, TABLES, act, listed, logged, member, signed_in
from tests.store import rows

pytestmark = pytest.mark.django_db


def rated_table(player):
    queue.join(player, CLASSIC)
    queue.start_now(player)
    return rows.hurried(live.load(Ticket.objects.get(player=player).table_id))


def test_tables_and_matches_are_searched_and_filtered(boss):
    player, other = member("Işık"), member("سلمى")
    finished, running = rows.played(rows.started([player])), rated_table(other)
    for query in ({"q": "IŞIK"}, {"player": player.pk}, {"game": "ihaleli"}):
        assert listed(boss, MATCHES, **query) == [finished.id]
        assert listed(boss, TABLES, **query) == []
    link = f"https://example.org/t/{running.code.upper()}/?lang=tr"
    for query in ({"q": "سلمى"}, {"q": link}, {"kind": "rated"}, {"stage": "playing"}):
        assert listed(boss, TABLES, **query) == [running.id]
    assert listed(boss, MATCHES, kind="rated") == listed(boss, TABLES, stage="stuck") == []
    page = boss.get(f"{TABLES}{finished.id}/change/", follow=True)
    assert page.redirect_chain == [(f"{MATCHES}{finished.id}/change/", 302)]


def test_ending_a_table_tells_its_watchers_frees_tickets_and_blames_nobody(
    boss, django_capture_on_commit_callbacks
):
    player, told = member("Deniz"), []
    for _ in range(3):
        Ticket.objects.all().delete()
        table = rated_table(player)
        play.leave(table, player.pk)
    assert quick_play_wait(player) > 0

    def watch(table, **signal):
        told.append(table.stage)

    table_changed.connect(watch)
    with django_capture_on_commit_callbacks(execute=True):
        act(boss, TABLES, "end", table.id)
    table_changed.disconnect(watch)

    assert told == [Stage.CLOSED] and live.reload(table).deadline is None
    assert not Ticket.objects.exists() and not Rating.objects.exists()
    assert "ended without a result" in boss.get(f"/t/{table.code}/").text
    assert "nothing to change" in act(boss, TABLES, "end", table.id).text
    assert logged() == [("boss", table.code, "Ended unrated")]
    act(boss, TABLES, "end", *Table.objects.values_list("pk", flat=True))
    assert not Seat.objects.filter(leaver=True).exists() and quick_play_wait(player) == 0


@pytest.mark.tracebacks("unreadable state")
def test_a_table_whose_state_is_unreadable_shows_as_stuck_and_can_be_ended(boss):
    table = rows.started(rows.new_players(2))
    Table.objects.update(state="{", deadline=time.time() - 60)
    assert listed(boss, TABLES, stage="stuck") == [table.id]
    act(boss, TABLES, "end", table.id)
    assert "This table is closed" in boss.get(f"/t/{table.code}/").text


def test_a_finished_match_cannot_be_ended_again(boss):
    table = rows.played(rows.started(rows.new_players(1)))
    act(boss, TABLES, "end", table.id)
    assert live.reload(table).stage is Stage.OVER and logged() == []


def test_game_rows_cannot_be_added_changed_or_deleted(boss):
    players = rows.new_players(2)
    finished, running = rows.played(rows.started(players)), rows.started(players)
    reports.file(*players, running.id, "name")
    for url, pk in (
        (TABLES, running.id),
        (MATCHES, finished.id),
        (REPORTS, Report.objects.get().pk),
    ):
        for page in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert boss.post(url + page, {"post": "yes"}).status_code == 403
        act(boss, url, "delete_selected", pk)
    assert Table.objects.count() == 2 and Report.objects.exists()


def test_reports_are_found_and_handled_by_those_who_may(boss):
    reporter, player = rows.new_players(2)
    table = rows.started([reporter, player])
    reports.file(reporter, player, table.id, "conduct")
    pk = Report.objects.get().pk
    for query in (
        {"q": "player 1"},
        {"q": table.code},
        {"reason": "conduct"},
        {"player": player.pk},
    ):
        assert listed(boss, REPORTS, **query) == [pk]
    assert listed(boss, REPORTS, reason="name") == listed(boss, REPORTS, player=reporter.pk) == []

    viewer = signed_in("viewer", "view_report", "view_table")
    act(viewer, REPORTS, "mark_handled", pk)
    act(viewer, TABLES, "end", table.id)
    assert logged() == [] and viewer.get(MATCHES).status_code == 403
    act(boss, REPORTS, "mark_handled", pk)
    assert listed(boss, REPORTS, handled="no") == []
    assert logged() == [("boss", "Player 1: conduct", "Handled")]


def test_each_of_todays_figures_is_the_length_of_the_list_it_opens(boss):
    players = rows.new_players(3)
    rows.played(rows.started(players[:1]))
    old = rows.played(rows.started(players[:1]))
    Table.objects.filter(pk=old.id).update(finished_at="2020-01-01 00:00Z")
    stuck, _running = rows.started(players), rows.started(players)
    Table.objects.filter(pk=stuck.id).update(deadline=1)
    players[0].last_seen_at = "2020-01-01 00:00Z"
    players[0].save()
    figures = boss.get("/admin/").context["figures"]
    assert [figure.number for figure in figures] == [3, 4, 1, 2, 1, 0]
    for figure in figures:
        assert boss.get(figure.url).context["cl"].result_count == figure.number
    viewer = signed_in("viewer", "view_report")
    assert [each.label for each in viewer.get("/admin/").context["figures"]] == [
        "Reports to handle"
    ]


def test_no_page_shows_or_even_reads_a_secret(boss):
    players = rows.new_players(2)
    table = rows.played(rows.started(players, GOMMELI), lambda each: each.match.deal.buried)
    reports.file(*players, table.id, "name")
    pages = ["/admin/", TABLES, MATCHES, REPORTS, f"{REPORTS}{Report.objects.get().pk}/change/"]
    pages += [f"{TABLES}{table.id}/{page}/" for page in ("change", "history")]
    pages += [f"{TABLES}?o={column}&q={table.code}" for column in range(8)]
    with CaptureQueriesContext(connection) as queries:
        for url in pages:
            response = boss.get(url)
            assert response.status_code == 200 and table.seed not in response.text
    read = " ".join(query["sql"] for query in queries)
    assert '"stage"' in read
    assert [name for name in ("seed", "state", "selection") if f'"{name}"' in read] == []


@pytest.mark.parametrize(
    ("url", "path"),
    [
        (TABLES, ""),
        (MATCHES, ""),
        (REPORTS, "table__"),
        ("/admin/accounts/player/", "seats__table__"),
        ("/admin/accounts/user/", "player__seats__table__"),
        ("/admin/admin/logentry/", "user__player__seats__table__"),
        ("/admin/auth/group/", "user__player__seats__table__"),
    ],
)
def test_a_secret_cannot_be_guessed_through_the_address(boss, url, path):
    players = [boss.player, *rows.new_players(1)]
    table = rows.started(players)
    reports.file(*players, table.id, "name")
    for lookup in (
        "seed",
        "seed__startswith",
        "state__contains",
        "selection",
        "selection_turn__gt",
    ):
        response = boss.get(url, {path + lookup: "1"})
        assert response.status_code == 400 or response.url.endswith("?e=1")
    assert listed(boss, url, q=table.seed) == []
    assert boss.get(f"{url}{table.seed}/change/?_to_field=seed").status_code == 400
