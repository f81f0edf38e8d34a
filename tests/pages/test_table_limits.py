import pytest
from django.test import Client

from accounts.models import Player
from tables.models import Table
from tables.pages.table_limits import MOST_LIVE_TABLES

pytestmark = pytest.mark.django_db

CAFE = "192.0.2.1"
JSON = {"accept": "application/json"}


@pytest.fixture(autouse=True)
def _two_an_hour(settings):
    settings.BATAK_MAX_PER_ADDRESS = 2


def open_table(client, path="/new/"):
    return client.post(path, {"variant": "ihaleli"})


@pytest.mark.parametrize("path", ["/play/", "/new/", "/quick/"])
def test_an_address_opens_only_so_many_tables(path):
    client = Client(REMOTE_ADDR=CAFE)
    link, _ = (open_table(client).url for _ in range(2))
    refusal = open_table(client, path)
    assert refusal.status_code == 429
    assert "Too many tables have been opened" in refusal.text
    assert Table.objects.count() == 2
    assert Client(REMOTE_ADDR=CAFE).post(f"{link}sit/", headers=JSON).json() == {"refusal": ""}
    assert open_table(Client(REMOTE_ADDR="192.0.2.2"), path).status_code == 302


def test_an_address_makes_only_so_many_guests_and_those_it_has_play_on():
    link = open_table(Client()).url
    regulars = [Client(REMOTE_ADDR=CAFE) for _ in range(2)]
    for regular in regulars:
        regular.post(f"{link}sit/")
    late, reason = Client(REMOTE_ADDR=CAFE), "Too many new guests"
    assert reason in open_table(late).text
    assert reason in late.post(f"{link}sit/", headers=JSON).json()["refusal"]
    naming = late.post("/accounts/name/", {"name": "Nur"}).text
    assert reason in naming
    assert 'value="Nur"' in naming
    assert Player.objects.count() == 3
    assert open_table(regulars[0]).status_code == 302


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_this_machine_is_exempt(peer):
    assert {open_table(Client(REMOTE_ADDR=peer)).status_code for _ in range(3)} == {302}


def test_a_player_at_too_many_tables_must_leave_one_first(client):
    links = [open_table(client).url for _ in range(MOST_LIVE_TABLES)]
    friends, reason = open_table(Client()).url, "too many unfinished tables"
    assert reason in open_table(client).text
    assert reason in client.post(f"{friends}sit/", headers=JSON).json()["refusal"]
    assert client.post(f"{links[0]}sit/", headers=JSON).json() == {"refusal": ""}
    client.post(f"{links[0]}leave/")
    assert client.post(f"{friends}sit/", headers=JSON).json() == {"refusal": ""}
