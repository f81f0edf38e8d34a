import re

import pytest
from django.db import OperationalError
from django.test import Client

from accounts.models import Player
from tables.models import Table
from tables.store import live
from tables.store.seating import CODE_ALPHABET, CODE_LENGTH
from tests.store.rows import hurried, played

pytestmark = pytest.mark.django_db


def opened(client, path="/play/", **fields):
    response = client.post(path, {"variant": "ihaleli", **fields})
    return live.load_by_code(response.url.split("/")[2])


def test_one_tap_seats_a_guest_with_three_bots_and_home_leads_back(client):
    table = opened(client)
    assert [occupant.bot for occupant in table.seats] == ["", "steady", "steady", "steady"]
    assert f"/t/{table.code}/" in client.get("/").text
    client.post(f"/t/{table.code}/leave/")
    assert table.code not in client.get("/").text


def test_a_table_code_is_too_long_to_guess(client):
    assert len(CODE_ALPHABET) ** CODE_LENGTH > 2**59
    assert re.fullmatch(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}", opened(client).code)


def test_an_unknown_game_is_refused_with_the_reason(client):
    assert "Choose one of the games" in client.post("/play/", {"variant": "x"}, follow=True).text
    assert not Table.objects.exists()


@pytest.mark.parametrize(("typed", "length"), [("3", 3), (" ١٢ ", 12), ("", 8)])
def test_the_number_of_deals_may_be_typed_in_any_ordinary_way(client, typed, length):
    assert opened(client, "/new/", deals=typed, target="nonsense").length == length


@pytest.mark.parametrize("typed", ["0", "33", "x", "2.5", "9" * 5000])
def test_a_bad_number_of_deals_is_explained_and_the_form_is_kept(client, typed):
    page = client.post("/new/", {"variant": "ihaleli", "deals": typed, "relaxed": "true"}).text
    assert "from 1 to 32" in page
    assert f'value="{typed}"' in page
    assert 'name="ihaleli-clock" value="120" checked' in page


def test_a_link_preview_takes_no_seat_and_makes_no_guest(client):
    table = opened(client, "/new/")
    assert "data-offer-seat" in Client().get(f"/t/{table.code.upper()}/").text
    assert Player.objects.count() == 1


def test_a_host_on_localhost_shares_the_local_network_address(client, settings):
    settings.LOCAL_NETWORK_URL = "http://batak.example:8000"
    code = opened(client, "/new/").code
    page = client.get(f"/t/{code}/", headers={"Host": "localhost:8000"}).text
    assert f'value="http://batak.example:8000/t/{code}/?lang=en"' in page


def test_a_new_name_reaches_the_running_table(client):
    table = opened(client)
    client.post("/accounts/name/", {"name": "Zeynep"})
    assert live.reload(table).seats[0].name == "Zeynep"


def test_neither_the_seed_nor_the_record_is_served_before_the_end(client):
    table = hurried(opened(client, "/play/", variant="classic"))
    assert table.seed not in client.get(f"/t/{table.code}/").text
    assert client.get(f"/t/{table.code}/record.json").status_code == 404
    played(table)
    record = client.get(f"/t/{table.code}/record.json").json()
    assert record["shuffle"]["seed"] == table.seed
    assert [player["bot"] for player in record["players"]] == [None, "steady", "steady", "steady"]


def test_a_spectators_page_holds_no_card(client):
    table = hurried(opened(client))
    assert "data-move=" not in Client().get(f"/t/{table.code}/").text


def test_a_spectator_cannot_start_a_rematch(client):
    table = played(opened(client, variant="classic"))
    assert "only watching" in Client().post(f"/t/{table.code}/rematch/", follow=True).text
    assert Table.objects.count() == 1


@pytest.mark.parametrize("path", ["/t/nosuchtable/", "/t/%00/", "/nowhere"])
def test_a_missing_page_has_the_sites_own_look(client, path):
    response = client.get(path, headers={"Accept-Language": "ar"})
    assert response.status_code == 404
    assert "لا طاولة هنا" in response.text


def test_a_page_says_so_when_the_database_does_not_answer(client, monkeypatch, caplog):
    def locked(*arguments):
        raise OperationalError("database is locked")

    monkeypatch.setattr("tables.store.seating.open_solo", locked)
    for _ in range(3):
        response = client.post("/play/", {"variant": "classic"})
        assert (response.status_code, "cannot use its database" in response.text) == (503, True)
    assert caplog.messages == ["Pages cannot use the database: database is locked"]
