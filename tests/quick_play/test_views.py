"""Quick play says who is waiting, and why it did what it did."""

import re

import pytest
from django.db.models import F

from tables.quick_play import services
from tables.quick_play.fragments import standing_html
from tables.quick_play.matchmaking import MEETINGS_A_DAY
from tables.quick_play.models import Ticket
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.steps.seating import close
from tables.store.writes import change
from tests.quick_play.test_services import members, queued_for_ten_seconds, table_of
from tests.store.rows import new_players

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _still_clock(monkeypatch):
    """However slow the machine, nobody's page counts as closed and no range widens."""
    now = services.time.time()
    monkeypatch.setattr(services.time, "time", lambda: now)


def shown_to(player):
    return standing_html(services.keep_places([player.pk])[player.pk], "en")


def told(player):
    """The count of those waiting, and the reasons that keep others apart."""
    html = shown_to(player)
    return int(re.search(r'data-waiting="(\d+)"', html)[1]), re.findall(r'data-apart="(.+?)"', html)


def wait(*players, game=CLASSIC):
    for player in players:
        services.join(player, game)


def meet_for_the_day(pair):
    for _ in range(MEETINGS_A_DAY):
        queued_for_ten_seconds(pair)
        services.seat_those_ready()
        change(table_of(pair[0]), close)


def test_two_who_have_met_too_often_are_told_so_and_not_counted():
    one, other, third = members(3)
    meet_for_the_day([one, other])
    wait(one, other)
    assert told(one) == told(other) == (1, ["met"])
    assert f"{MEETINGS_A_DAY} rated matches" in shown_to(one)
    wait(third)
    assert (told(one), told(third)) == ((2, ["met"]), (2, ["others-met"]))


def test_a_guest_a_member_and_someone_in_the_other_game_hear_of_each_other():
    [guest], [member, elsewhere] = new_players(1), members(2)
    wait(guest, member)
    assert told(guest) == told(member) == (1, ["guests"])
    assert "A guest is waiting" in shown_to(member)
    assert "A signed-up player is waiting" in shown_to(guest)
    wait(elsewhere, game=IHALELI)
    assert (told(member), told(elsewhere)) == ((1, ["guests", "game"]), (1, ["game"]))


def test_four_who_are_not_seated_at_once_hear_that_their_ratings_are_far_apart():
    *players, strong = members(4)
    wait(*players)
    assert told(players[0]) == (3, [])
    wait(strong)
    Ticket.objects.filter(player=strong).update(rating=2100)
    services.seat_those_ready()
    assert told(players[0]) == told(strong) == (4, ["ratings"])


def test_a_latecomer_is_given_the_countdown_of_whoever_came_first():
    first, late = new_players(2)
    wait(first)
    Ticket.objects.update(joined_at=F("joined_at") - 7)
    wait(late)
    assert "in 3 s" in shown_to(late)


def test_an_older_match_is_opened_with_the_reason(client):
    client.post("/quick/", {"variant": "ihaleli"})
    seated = client.post("/quick/now/", follow=True)
    assert not list(seated.context["messages"])
    for path, reason in (("/quick/", "unfinished quick match"), ("/quick/cancel/", "too late to")):
        again = client.post(path, {"variant": "classic"}, follow=True)
        assert again.redirect_chain[-1][0] == seated.redirect_chain[-1][0]
        assert reason in again.text


def test_someone_who_left_a_match_that_goes_on_is_told_what_they_can_do(client):
    client.post("/quick/", {"variant": "classic"})
    queued_for_ten_seconds(new_players(1))
    services.seat_those_ready()
    client.post(f"{client.get('/quick/').url}leave/")
    page = client.post("/quick/", {"variant": "classic"}, follow=True)
    assert page.redirect_chain[-1][0] == "/"
    assert "only one at a time. Until it ends, you can play bots" in page.text


@pytest.mark.parametrize(
    ("sent", "query"),
    [
        ({"variant": "ihaleli", "level": " Easy"}, "?variant=ihaleli&level=easy"),
        ({"variant": "poker", "level": "<b>"}, ""),
    ],
)
def test_an_invitation_carries_only_valid_choices(client, sent, query):
    assert client.post("/invite/", sent | {"csrfmiddlewaretoken": "x"}).url == f"/new/{query}"
