"""What becomes of a match when its people leave, are banned, or are let back."""

import pytest
from django.utils import timezone

from accounts import services as accounts
from tables.models import Seat
from tables.quick_play.queries.leaving import quick_play_wait
from tables.ratings.models import Rating
from tables.reports import services
from tables.reports.models import Report
from tables.runtime import capacity
from tables.state import Stage
from tables.store import closing, live, play, pruning
from tests.admin.people import REPORTS, signed_in
from tests.ratings.rated import member, quick_table
from tests.store.rows import hurried, new_players, played, started

pytestmark = pytest.mark.django_db


def test_an_unrated_match_ends_when_its_last_person_has_left(client):
    first, last = new_players(2)
    table = play.leave(started([first, last]), first.pk)
    assert table.stage is Stage.PLAYING
    table = play.leave(table, last.pk)
    assert (table.stage, table.deadline) == (Stage.CLOSED, None)
    assert "Everyone left" in client.get(f"/t/{table.code}/").text


@pytest.mark.parametrize("remove", [accounts.ban, accounts.delete_account])
def test_it_also_ends_when_that_person_is_banned_or_deleted(remove):
    player = member("Ayşe")
    table = started([player])
    remove(player)
    assert live.reload(table).stage is Stage.CLOSED


def test_a_rated_match_is_played_out_so_that_its_leaver_is_rated():
    player = member("Ayşe")
    assert played(play.leave(quick_table(player), player.pk)).stage is Stage.OVER
    assert Rating.objects.get().shown < 1500


def test_being_last_to_leave_quick_play_still_earns_the_wait_unless_an_admin_ended_it():
    leaver, spared, other = new_players(3)
    for _ in range(2):
        play.leave(quick_table(leaver, rated=False), leaver.pk)
        closing.end_unrated(play.leave(quick_table(spared, other, rated=False), spared.pk).id)
    assert (quick_play_wait(leaver) > 590, quick_play_wait(spared)) == (True, 0)


def test_matches_that_nobody_watches_count_towards_the_limit(client, settings, monkeypatch):
    monkeypatch.setattr(capacity, "_running", 0)
    settings.BATAK_MAX_TABLES = 2
    answers = [client.post("/play/", {"variant": "classic"}) for _ in range(3)]
    assert [each.status_code for each in answers] == [302, 302, 503]
    client.post(f"{answers[0].url}leave/")
    assert client.post("/play/", {"variant": "classic"}).status_code == 302


def until_most_is_played(table):
    return table.match.deal.taken and sum(table.match.deal.taken) == 10


@pytest.mark.parametrize("returns", [True, False])
def test_a_lifted_ban_gives_the_seat_back_and_costs_nothing(returns):
    player = member("Ayşe")
    table = quick_table(player, member("Omar"))
    accounts.ban(player)
    played(table, until_most_is_played)
    accounts.unban(player)
    table = live.reload(table)
    assert table.seat_of(player.pk) == 0
    while not returns and table.deadline:
        table = (
            hurried(table)
            if table.to_act == 0
            else played(table, lambda t: t.to_act == 0 or not t.deadline)
        )
    played(table)
    assert Seat.objects.values_list("leaver", "left_at").get(player=player) == (False, None)


def test_a_ban_and_its_lifting_do_not_undo_leaving():
    player = member("Ayşe")
    table = play.leave(quick_table(player), player.pk)
    accounts.ban(player)
    accounts.unban(player)
    assert live.reload(table).seat_of(player.pk) is None


def test_someone_banned_to_the_end_is_told_so_and_not_that_they_left(client):
    player = member("Ayşe")
    table = quick_table(player)
    accounts.ban(player)
    played(table)
    accounts.unban(player)
    client.force_login(player.user)
    page = client.get(f"/t/{table.code}/").text
    assert "You were banned when this match ended" in page
    assert "You left" not in page


def test_an_unhandled_report_outlives_the_account_until_it_is_handled():
    accused, *reporters = member("Rude"), *new_players(2)
    table = started([accused, *reporters])
    for reporter in reporters:
        services.file(reporter, accused, table.id, "name")
    Report.objects.filter(reporter=reporters[0]).update(handled_at=timezone.now())
    accounts.delete_account(accused)
    list(pruning.batches())
    report = Report.objects.get()
    boss = signed_in("boss", is_superuser=True)
    for page in (REPORTS, f"{REPORTS}{report.pk}/change/"):
        assert "<bdi>Rude</bdi> (deleted)" in boss.get(page).text
    services.mark_handled(report)
    list(pruning.batches())
    assert not Report.objects.exists()
