import re

import pytest
from django.test import Client

from accounts import signals
from accounts.models import Player
from accounts.rates import Rate
from accounts.services import personal_data
from tables.review import services, views
from tables.review.decisions import decisions_in
from tables.review.findings import Findings
from tables.review.judging import Mistake
from tables.review.luck import Luck
from tables.review.models import Review
from tables.rules.ruleset import ESLI, GOMMELI, KOZMACA
from tables.store import players
from tables.store.records import record_of
from tests.scale.visitors import client_of, new_member
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db

FLAWLESS = Findings(1, 9, (), Luck(6.1, 5.2, 80), accuracy=97)


@pytest.fixture
def people():
    return new_players(2)


@pytest.fixture
def table(people):
    return played(started(people))


def url(table):
    return f"/m/{table.code}/review/"


def state(response):
    return re.search(r'data-state="(\w+)"', response.text)[1]


def reviewed(player, table, findings=FLAWLESS):
    client = client_of(player)
    client.post(url(table))
    services.finish(services.claim_next(), findings)
    return client


def lease_runs_out():
    Review.objects.exclude(due_at=None).update(due_at=0)


def test_a_player_asks_sees_the_progress_and_reads_the_review(people, table):
    client = client_of(people[0])
    assert "data-review" in client.get(f"/m/{table.code}/").text
    assert state(client.get(url(table))) == "unasked"
    assert state(client.post(url(table), follow=True)) == "working"
    claim = services.claim_next()
    services.note_progress(claim, 40)
    assert 'value="40"' in client.get(url(table)).text
    services.finish(claim, FLAWLESS)
    text = client.get(url(table)).text
    assert 'data-accuracy="97"' in text
    assert 'data-accuracy="97"' in client.get(f"/m/{table.code}/").text
    assert "data-accuracy" not in client_of(people[1]).get(f"/m/{table.code}/").text
    assert "Your cards were lucky" in text


def test_a_mistake_shows_its_position_and_links_to_it(people, table):
    seat = table.seat_of(people[0].pk)
    number, view, made = decisions_in(record_of(table), table.match.results, 1, seat)[-1]
    mistake = Mistake(1, number, made, view.legal[-1], 12.4, 1, 0.7)
    client = reviewed(people[0], table, FLAWLESS._replace(mistakes=(mistake,)))
    text = client.get(url(table)).text
    assert set(re.findall(r'data-card="(\w\w)"', text)) == {*view.hand, *view.trick.cards}
    assert f'class="signed better"><span class="card" data-card="{mistake.better}"' in text
    assert "Cost about 12 points" in text
    assert f"replay/?deal=1&amp;move={number - 1}" in text
    assert "الأفضل" in client.get(url(table), headers={"accept-language": "ar"}).text


@pytest.mark.parametrize("ruleset", [ESLI, KOZMACA, GOMMELI], ids=lambda ruleset: ruleset.key)
def test_a_mistake_shows_the_cards_that_its_chooser_could_see(ruleset):
    table = played(started(new_players(ruleset.seats), ruleset))
    record, results = record_of(table), table.match.results
    for seat, occupant in enumerate(table.seats):
        kinds = {(d.view.phase, d.view.to_act): d for d in decisions_in(record, results, 1, seat)}
        mistakes = [Mistake(1, d.number, d.made, d.view.legal[-1], 2, 1, 0) for d in kinds.values()]
        player = Player.objects.get(pk=occupant.player_id)
        text = reviewed(player, table, FLAWLESS._replace(mistakes=mistakes)).get(url(table)).text
        for html, (_, view, _) in zip(text.split("<article")[1:], kinds.values(), strict=True):
            seen = {*view.hand, *view.open_hand, *view.buried, *view.trick.cards}
            assert set(re.findall(r'data-card="(\w\w)"', html)) == seen
            assert ("which you were playing" in html) is (view.to_act != seat)


def test_a_review_is_its_players_alone(people, table):
    reviewed(people[0], table)
    assert state(client_of(people[1]).get(url(table))) == "unasked"
    for stranger in (Client(), client_of(new_member("Stranger"))):
        assert stranger.get(url(table)).status_code == stranger.post(url(table)).status_code == 403
        assert "data-review" not in stranger.get(f"/m/{table.code}/").text
    assert Review.objects.count() == 1


def test_a_running_match_has_no_review(people):
    table = started(people)
    assert client_of(people[0]).post(url(table)).url == f"/t/{table.code}/"
    assert not Review.objects.exists()


def test_asking_twice_makes_one_review_and_only_new_ones_are_limited(people, table, monkeypatch):
    monkeypatch.setattr(views, "REVIEWS", Rate("review", 1, 60))
    client = client_of(people[0])
    assert [client.post(url(table)).status_code for _ in range(3)] == [302] * 3
    claim = services.claim_next()
    services.ask(Review.objects.get().seat_id)
    assert services.claim_next() is None
    services.finish(claim, FLAWLESS)
    assert state(client.post(url(table), follow=True)) == "done"
    assert client.post(url(played(started(people)))).status_code == 429


def test_another_process_takes_over_from_a_silent_one(people, table):
    client_of(people[0]).post(url(table))
    silent = services.claim_next()
    lease_runs_out()
    heir = services.claim_next()
    assert not services.note_progress(silent, 50)
    services.finish(heir, FLAWLESS)
    services.finish(silent, FLAWLESS._replace(decisions=0))
    assert Findings.from_data(Review.objects.get().findings) == FLAWLESS


def test_a_review_that_keeps_failing_is_given_up_and_can_be_asked_for_again(people, table):
    client = client_of(people[0])
    client.post(url(table))
    for _ in range(services.MOST_TRIES):
        assert services.claim_next()
        lease_runs_out()
    assert services.claim_next() is None
    assert state(client.get(url(table))) == "failed"
    assert state(client.post(url(table), follow=True)) == "working"
    assert services.claim_next()


def test_a_review_follows_a_guest_into_their_account_and_its_download(people, table):
    reviewed(people[0], table)
    account = new_member("Selin")
    players.hand_over(people[0], account)
    assert state(client_of(account).get(url(table))) == "done"
    assert personal_data(account)["reviews"] == [
        {"code": table.code, "findings": FLAWLESS.as_data()}
    ]


def test_deleting_a_player_deletes_their_reviews_only(people, table):
    for player in people:
        reviewed(player, table)
    signals.player_deleting.send(None, player=people[0])
    assert Review.objects.get().seat.player == people[1]
