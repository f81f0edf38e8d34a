"""Waiting for people instead of starting with bots."""

from random import Random

import pytest
from django.db.models import F

from tables.quick_play import services
from tables.quick_play.matchmaking import (
    BOTS_AFTER,
    LONGEST_WAIT,
    Seeker,
    company,
    count_meetings,
    parties,
)
from tables.quick_play.models import Ticket
from tests.quick_play.test_matchmaking import seated
from tests.quick_play.test_services import table_of
from tests.quick_play.test_views import shown_to, told, wait
from tests.store.rows import new_players

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _still_clock(monkeypatch):
    now = services.time.time()
    monkeypatch.setattr(services.time, "time", lambda: now)


def seeker(number, joined_at=0, wants=1):
    return Seeker(number, number, "classic", False, 1500, joined_at, wants)


def after(seconds):
    """Time passes with every page open. Returns how many are still waiting."""
    Ticket.objects.update(joined_at=F("joined_at") - seconds)
    services.seat_those_ready()
    return Ticket.objects.filter(table=None).count()


def test_the_countdown_starts_again_when_the_wanted_person_comes():
    first, second = seeker(1, wants=2), seeker(2, joined_at=300)
    assert seated([first], now=299) == seated([first, second], now=309) == []
    assert seated([first, second], now=310) == [[1, 2]]


def test_one_who_stays_behind_can_leave_too_few_for_another():
    queue = [seeker(1, wants=4), seeker(2, wants=3), seeker(3)]
    assert seated(queue, now=10) == [[3]]
    assert seated([*queue, seeker(4, joined_at=10)], now=10) == [[1, 2, 3, 4]]


@pytest.mark.parametrize("seed", range(40))
def test_nobody_starts_with_too_few_and_the_countdown_tells_the_truth(seed):
    rng, meetings = Random(seed), count_meetings([])
    queue = [seeker(n, rng.uniform(0, 20), rng.randint(1, 4)) for n in range(rng.randint(1, 3))]
    found = list(parties(queue, meetings, now=20))
    assert all(each.people_wanted <= len(party) for party in found for each in party)
    for each in queue:
        due = company(each, queue, meetings, now=20).longest_wait >= BOTS_AFTER
        assert due == any(each in party for party in found)


def test_pressing_twice_waits_for_one_more_person(client):
    client.post("/quick/", {"variant": "classic"})
    for _ in range(2):
        page = client.post("/quick/wait/", follow=True).text
    assert "another 10 minutes" in page
    assert "Bots take the empty seats" not in page
    assert after(300) == 1

    wait(newcomer := new_players(1)[0])
    assert "Bots take the empty seats in 10 s" in client.get("/quick/").text
    assert after(BOTS_AFTER) == 0
    assert sum(not each.bot for each in table_of(newcomer).seats) == 2


def test_two_can_wait_for_a_third_and_each_is_told_of_the_other():
    wait(*(pair := new_players(2)))
    services.keep_waiting(pair[0])
    assert told(pair[1]) == (2, ["patient"])
    services.keep_waiting(pair[1])
    assert after(60) == 2
    assert all("data-patient" in shown_to(each) for each in pair)


def test_a_press_just_after_the_matchmaker_has_read_the_queue_still_counts(monkeypatch):
    wait(player := new_players(1)[0])

    def press_meanwhile(*arguments):
        found = list(parties(*arguments))
        services.keep_waiting(player)
        return found

    monkeypatch.setattr(services.matchmaking, "parties", press_meanwhile)
    assert after(BOTS_AFTER) == 1


def test_the_search_ends_with_no_match_and_an_open_page_does_not_keep_the_ticket(client):
    client.post("/quick/", {"variant": "classic"})
    client.post("/quick/wait/")
    assert after(LONGEST_WAIT + 1) == 1
    assert "The search has ended" in client.post("/quick/wait/", follow=True).text
    wait(newcomer := new_players(1)[0])
    assert told(newcomer) == (1, [])

    for _ in range(2):
        Ticket.objects.update(seen_at=F("seen_at") - services.FORGOTTEN_AFTER * 0.6)
        page = client.get("/quick/")
    assert page.url == "/"


def test_one_who_waits_can_still_start_and_a_late_press_leads_to_the_table(client):
    assert client.post("/quick/wait/", follow=True).redirect_chain[-1][0] == "/"
    client.post("/quick/", {"variant": "ihaleli"})
    client.post("/quick/wait/")
    address = client.post("/quick/now/", follow=True).redirect_chain[-1][0]
    assert address.startswith("/t/")
    assert client.post("/quick/wait/", follow=True).redirect_chain[-1][0] == address
