"""Matches that wait for their player: their rows, their bounds and the pages that offer them."""

import re
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from tables.lobby.queries import lobby
from tables.models import SET_ASIDE, Seat, Table
from tables.pages.table_limits import MOST_LIVE_TABLES
from tables.state import Lapse, Stage
from tables.steps.suspension import LONGEST_SUSPENSION
from tables.store import closing, live, pruning, rewinding, suspension
from tables.store.suspension import MOST_SUSPENDED
from tests.store.rows import hurried, new_players, played, started

pytestmark = pytest.mark.django_db


def table_at(response):
    return live.load_by_code(response.url.split("/")[2])


def play_bots(client, variant="ihaleli"):
    return hurried(table_at(client.post("/play/", {"variant": variant})))


def waited(table, seconds):
    Table.objects.filter(pk=table.id).update(suspended_at=time.time() - seconds)


def offered(client):
    return re.findall(r'href="/t/(\w+)/" data-resume', client.get("/").text)


def test_no_count_and_no_sweep_sees_it(client):
    table = play_bots(client)
    assert (live.running_matches(), lobby().playing) == (1, 1)
    waiting = suspension.suspend(table)
    assert live.load(table.id) == waiting
    assert (live.running_matches(), lobby().playing) == (0, 0)
    assert live.overdue(time.time() + LONGEST_SUSPENSION, 10) == rewinding.distant_tables() == []
    assert suspension.come_into_sight(waiting) == live.load(table.id)
    assert (live.running_matches(), suspension.suspended_tables().count()) == (1, 0)


def test_one_that_has_moved_on_elsewhere_is_not_stopped(client):
    table = play_bots(client)
    hurried(table)
    assert not suspension.suspend(table).suspended


def test_after_seven_days_it_closes_and_says_why(client):
    old, young = (suspension.suspend(play_bots(client)) for _ in range(2))
    waited(old, LONGEST_SUSPENSION + 1)
    waited(young, LONGEST_SUSPENSION - 60)
    suspension.close_expired()
    assert (live.load(old.id).stage, offered(client)) == (Stage.CLOSED, [young.code])
    assert "waited 7 days" in client.get(f"/t/{old.code}/").text
    assert not Seat.objects.filter(leaver=True).exists()
    assert not Table.objects.exclude(finished_at=None).exists()


def test_a_new_match_is_never_refused_and_the_longest_waiting_makes_way(client):
    strangers = suspension.suspend(started(new_players(1)))
    tables = [suspension.suspend(play_bots(client)) for _ in range(MOST_SUSPENDED)]
    # Played again, so it is no longer the one that has waited longest.
    suspension.suspend(suspension.come_into_sight(tables[0]))
    suspension.suspend(play_bots(client))
    assert [live.load(each.id).lapse for each in tables[:3]] == [None, Lapse.CROWDED_OUT, None]
    assert "too many matches waiting" in client.get(f"/t/{tables[1].code}/").text
    assert live.load(strangers.id).suspended
    assert len(offered(client)) == MOST_SUSPENDED
    opened = [client.post("/play/", {"variant": "classic"}) for _ in range(MOST_LIVE_TABLES + 1)]
    assert [each.status_code for each in opened] == [302] * MOST_LIVE_TABLES + [429]


def test_a_quick_match_that_waits_bars_no_other_and_is_free_to_give_up(client):
    def quick_match():
        assert client.post("/quick/", {"variant": "classic"}).url == "/quick/"
        client.post("/quick/now/")
        return suspension.suspend(hurried(table_at(client.get("/quick/"))))

    tables = [quick_match() for _ in range(3)]
    assert offered(client) == [table.code for table in reversed(tables)]
    for table in tables * 2:
        assert client.post(f"/t/{table.code}/leave/").url == "/"
    assert offered(client) == []
    assert quick_match().suspended


def test_the_home_page_gives_the_deal_and_the_standing_and_puts_people_first(client):
    friends = table_at(client.post("/new/", {"variant": "classic"}))
    table = played(play_bots(client), lambda table: table.match.deal_number == 2)
    suspension.suspend(table)
    mine, *others = table.match.totals
    lead = mine - max(others)
    standing = "tied" if lead == 0 else f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}"
    page = " ".join(client.get("/").text.split())
    assert f"İhaleli Batak <small> Deal 2 of 8 · {standing} </small>" in page
    assert offered(client) == [friends.code, table.code]
    assert re.findall(r'action="/t/(\w+)/leave/"', page) == [table.code]


def test_pruning_keeps_it_and_its_guest(client):
    table = suspension.suspend(table_at(client.post("/play/", {"variant": "classic"})))
    long_ago = timezone.now() - timedelta(days=90)
    Player.objects.update(last_seen_at=long_ago)
    Table.objects.update(created_at=long_ago)
    assert sum(pruning.batches()) == 0
    assert live.load(table.id) == table


def test_a_damaged_one_breaks_no_page_and_is_set_aside_at_its_expiry(client):
    table = suspension.suspend(play_bots(client))
    Table.objects.update(state="{")
    assert offered(client) == []
    waited(table, LONGEST_SUSPENSION + 1)
    suspension.close_expired()
    assert Table.objects.values_list("deadline", "suspended_at").get() == (SET_ASIDE, None)


def test_an_admin_tells_it_apart_and_can_end_it(client, admin_client):
    running, waiting = play_bots(client), suspension.suspend(play_bots(client))
    for stage, shown, hidden in (("playing", running, waiting), ("suspended", waiting, running)):
        page = admin_client.get(f"/admin/tables/table/?stage={stage}").text
        assert (shown.code in page, hidden.code in page) == (True, False)
    assert closing.end_unrated(waiting.id)
    assert not suspension.suspended_tables().exists()
