import re

import pytest
from django.test import Client

from tables.models import Table
from tests.pages.test_pages import opened

pytestmark = pytest.mark.django_db

ASKED = {"variant": "gommeli", "target": "51", "min_bid": "6", "clock": "40", "listed": "true"}


def test_a_stranger_is_told_in_the_lobby_the_preview_the_waiting_room_and_the_dialog(client):
    code = opened(client, "/new/", **ASKED).code
    home, table = Client().get("/").text, Client().get(f"/t/{code}/").text
    assert "2 free seats" in home
    for place in (
        home,
        re.search('og:description" content="([^"]*)', table)[1],
        re.search('(?s)class="share".*?id="room"', table)[0],
        re.search('(?s)<dialog id="house-rules-dialog".*?</dialog>', table)[0],
    ):
        assert all(words in place for words in ("First to 51", "40 s a move", "Bids start at 6"))


def test_a_table_with_the_usual_rules_has_no_mark(client):
    code = opened(client, deals="3", min_bid="5").code
    assert "house-rules" not in client.get(f"/t/{code}/").text


def test_a_row_that_cannot_be_read_leaves_the_lobby_standing(client):
    damaged, sound = (opened(client, "/new/", **ASKED) for _ in range(2))
    Table.objects.filter(pk=damaged.id).update(options={"jokers": 2})
    home = Client().get("/").text
    assert (damaged.code in home, sound.code in home) == (False, True)
