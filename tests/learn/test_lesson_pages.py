import pytest

from accounts.models import Player
from tables.models import Table
from tables.rules.ruleset import RULESETS
from tables.store import live

pytestmark = pytest.mark.django_db


def test_the_list_links_every_lesson_and_reading_makes_no_guest(client):
    page = client.get("/learn/").text
    for variant in RULESETS:
        assert f'href="/learn/{variant}/"' in page
        assert client.get(f"/learn/{variant}/").status_code == 200
    assert not Player.objects.exists()


@pytest.mark.parametrize(("language", "first"), [("ar", "tarneeb"), ("en", "spades")])
def test_the_game_that_the_reader_is_likelier_to_know_comes_first(client, language, first):
    page = client.get("/learn/", headers={"Accept-Language": language}).text
    assert min(("tarneeb", "spades"), key=lambda game: page.index(f'id="{game}"')) == first


@pytest.mark.parametrize("variant", RULESETS)
def test_a_lesson_ends_in_a_match_of_its_game(client, variant):
    reply = client.post(f"/learn/{variant}/")
    table = live.load_by_code(Table.objects.get().code)
    assert reply.url == f"/t/{table.code}/"
    assert table.ruleset == RULESETS[variant]


def test_an_unknown_lesson_is_not_found_and_opens_nothing(client):
    assert client.get("/learn/bridge/").status_code == 404
    assert client.post("/learn/bridge/").status_code == 404
    assert not Table.objects.exists()
