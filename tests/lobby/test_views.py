import pytest
from django.test import Client

from tables.lobby.queries import lobby
from tables.quick_play.models import Ticket
from tables.rules.ruleset import CLASSIC
from tables.store import live, play, seating
from tables.store.clock import this_moment
from tests.ratings.rated import member
from tests.store.rows import hurried, new_players, started

pytestmark = pytest.mark.django_db


def listed(host, *others):
    table = seating.open_private(host, CLASSIC, 1, relaxed=False, listed=True)
    for player in others:
        table = seating.sit(table, player)
    return table


def minutes_left(table):
    return round((table.deadline - this_moment().now) / 60, 2)


def test_the_lobby_shows_public_tables_only_and_counts_everyone_who_plays(client):
    players = new_players(10)
    waiting, full = listed(players[0]), listed(*players[1:5])
    running = seating.start(listed(*players[5:7]), players[5].pk)
    private = started(players[7:9])
    unstarted = seating.open_private(players[9], CLASSIC, 1, relaxed=False)

    page = client.get("/").text
    tables = (waiting, running, full, private, unstarted)
    assert [table.code in page for table in tables] == [True, True, False, False, False]
    assert "4 people are playing" in page
    assert "3 free seats" in page


def test_the_lobby_leaves_out_whatever_is_empty(client):
    def shown():
        page = client.get("/").text
        return [part in page for part in ("are playing", "Open tables", "Matches to watch")]

    assert shown() == [False, False, False]
    started(new_players(2))
    assert shown() == [True, False, False]
    listed(*new_players(1))
    assert shown() == [True, True, False]


def test_the_lobby_costs_the_same_queries_however_many_tables(django_assert_num_queries):
    for player in new_players(15):
        listed(player)
    with django_assert_num_queries(4):
        assert len(lobby().open) == 12


def test_a_hosts_name_stays_text(client):
    [host] = new_players(1)
    host.name = "<i>x</i>"
    host.save()
    listed(host)
    assert "&lt;i&gt;x&lt;/i&gt;" in client.get("/").text


def test_a_host_chooses_whether_to_list_the_table(client):
    for choice, kind in (("true", "listed"), ("false", "private")):
        code = client.post("/new/", {"variant": "classic", "listed": choice}).url.split("/")[2]
        assert (live.load_by_code(code).kind, live.load_by_code(code).rated) == (kind, False)


def test_a_listed_table_expires_alone_and_starts_by_itself_with_company():
    host, guest, *others = new_players(4)
    alone = listed(host)
    assert minutes_left(alone) == pytest.approx(10, abs=0.2)
    assert hurried(alone).stage == "closed"
    assert lobby().open == ()

    deserted = play.leave(listed(host, guest), guest.pk)
    assert minutes_left(deserted) == pytest.approx(10, abs=0.2)
    assert minutes_left(listed(host, guest, *others)) <= 0.25

    pair = listed(host, guest)
    assert minutes_left(pair) == pytest.approx(2, abs=0.2)
    assert [bool(each.bot) for each in hurried(pair).seats] == [False, False, True, True]


def test_quick_play_waits_can_be_cancelled_and_starts_on_request(client):
    assert client.get("/quick/").url == "/"
    assert "the first seat" in client.post("/quick/", {"variant": "classic"}, follow=True).text
    assert client.post("/quick/cancel/", follow=True).redirect_chain[-1][0] == "/"
    assert not Ticket.objects.exists()

    client.post("/quick/", {"variant": "ihaleli"})
    address = client.post("/quick/now/", follow=True).redirect_chain[-1][0]
    assert address == f"/t/{Ticket.objects.get().table.code}/"
    again = client.post("/quick/", {"variant": "classic"}, follow=True)
    assert again.redirect_chain[-1][0] == address
    assert "too late" in Client().post(f"{address}sit/", follow=True).text

    client.post(f"{address}leave/")
    assert "the first seat" in client.post("/quick/", {"variant": "classic"}, follow=True).text


def test_leaving_a_match_that_goes_on_does_not_free_a_player_for_another(client):
    client.force_login(member("Ayşe").user)
    client.post("/quick/", {"variant": "ihaleli"})
    address = client.post("/quick/now/", follow=True).redirect_chain[-1][0]
    client.post(f"{address}leave/")
    assert "still being played" in client.post("/quick/", {"variant": "classic"}, follow=True).text


def test_a_leaver_is_told_how_long_to_wait(client, monkeypatch):
    monkeypatch.setattr("tables.quick_play.views.quick_play_wait", lambda player: 590)
    assert "in 10 minutes" in client.post("/quick/", {"variant": "classic"}, follow=True).text
    assert not Ticket.objects.exists()
