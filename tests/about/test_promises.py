"""What the privacy page promises really happens."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import services
from accounts.models import Player
from tables.chat import queries as chat
from tables.chat.models import ChatLine
from tables.models import Seat
from tables.rooms.models import Room
from tables.store import pruning
from tests.accounts.visits import as_guest, sign_up
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db
DELETE, DOWNLOAD = "/accounts/guest/delete/", "/accounts/guest/data.json"
ADDRESS = "203.0.113.9"


def whole_database():
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    return str([rows, [session.get_decoded() for session in Session.objects.all()]])


@pytest.mark.parametrize("with_account", [False, True])
def test_deleting_leaves_no_name_email_or_words(with_account):
    client = Client(REMOTE_ADDR=ADDRESS)
    as_guest(client, "Zeynep")
    if with_account:
        sign_up(client, "Zeynep", email="zeynep@example.org")
    client.post("/play/", {"variant": "classic"})
    client.post("/daily/", {"variant": "esli"})
    client.post("/r/new/", {"name": "Friday", "variant": "esli"})
    client.post(f"/chat/r{Room.objects.get().pk}/", {"text": "Zeynep was here"})
    client.post("/quick/", {"variant": "classic"})
    assert ChatLine.objects.exists()
    assert ADDRESS not in whole_database()

    page = client.get("/privacy/").text
    download, delete = ("/accounts/data.json", "/accounts/delete/")
    if not with_account:
        download, delete = DOWNLOAD, DELETE
    assert f'href="{download}"' in page
    assert f'href="{delete}"' in page
    data = client.get(download).json()
    assert (data["name"], len(data["matches"]), len(data["chat"])) == ("Zeynep", 2, 1)
    assert "been deleted" in client.post(delete, {"password": PASSWORD}, follow=True).text
    assert "zeynep" not in whole_database().lower()
    assert not Player.objects.exists()
    assert Seat.objects.filter(bot="", player=None).count() == 2


def test_a_guest_is_asked_first_and_loses_their_session(client):
    as_guest(client, "Zeynep")
    assert "Zeynep" in client.get(DELETE).text
    assert Player.objects.exists()
    cookie = client.cookies["sessionid"].value
    assert client.post(DELETE).cookies["sessionid"].value == ""
    assert not Session.objects.exists()
    client.cookies["sessionid"] = cookie
    assert client.post(DELETE).url == "/privacy/"


def test_the_guests_way_cannot_delete_an_account_without_its_password(client):
    sign_up(client, "Zeynep")
    assert client.post(DELETE).url == "/accounts/delete/"
    assert Player.objects.exists()


def test_a_banned_guest_can_still_read_download_and_delete(client):
    services.ban(as_guest(client))
    assert DELETE in client.get("/").text
    assert {client.get(path).status_code for path in ("/tr/privacy/", DOWNLOAD, DELETE)} == {200}


def test_durations_follow_what_enforces_them(client, monkeypatch, settings):
    monkeypatch.setattr(pruning, "GUESTS_KEPT", timedelta(days=17))
    monkeypatch.setattr(chat, "LINES_KEPT", timedelta(minutes=130))
    settings.SESSION_COOKIE_AGE = 11 * 24 * 60 * 60
    page = client.get("/privacy/").text
    for words in ("after 17 days away", "up to 3 hours.", "For 11 days after", "for 180 days"):
        assert words in page


def test_the_footer_and_the_sign_up_form_lead_to_it(client):
    form, _, footer = client.get("/accounts/signup/").text.partition("<footer")
    assert 'href="/privacy/"' in form
    assert 'href="/privacy/"' in footer
    assert 'href="/about/"' in footer
