"""What one player may do in ten minutes."""

import pytest
from django.test import Client

from accounts.models import Player
from tests.accounts.visits import playing_as, refusals
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db


def rename(client, name, **options):
    return client.post("/accounts/name/", {"name": name}, **options)


def test_the_eleventh_rename_is_refused_and_stays_in_the_box(client):
    for number in range(10):
        for name in ("?", f"Name {number}", f"Name {number}"):
            rename(client, name)
    refused = rename(client, "One more")
    assert (refused.status_code, refusals(refused)) == (429, ["too_often"])
    assert 'value="One more"' in refused.text
    assert playing_as(client).name == "Name 9"
    assert rename(Client(), "One more").status_code == 302


def test_new_guests_do_not_multiply_an_addresses_renames(settings):
    settings.BATAK_MAX_PER_ADDRESS = 3
    replies = [
        rename(client, name, REMOTE_ADDR="192.0.2.1").status_code
        for client in (Client(), Client())
        for name in ("One", "Two")
    ]
    assert replies == [302, 302, 302, 429]


def test_downloads_are_limited(member):
    replies = [member.get("/accounts/data.json") for _ in range(11)]
    assert [each.status_code for each in replies] == [200] * 10 + [429]
    assert "Wait ten minutes" in replies[-1].text


def test_changes_of_email_are_limited(member):
    for number in range(11):
        reply = member.post("/accounts/email/", {"email": f"{number}@b.org", "password": PASSWORD})
    assert (reply.status_code, playing_as(member).user.email) == (429, "9@b.org")


def test_changes_of_language_are_limited(member):
    for language in ("ar", "tr") * 30 + ("tr",):
        assert member.post("/language/", {"language": language}).status_code == 302
    assert member.post("/language/", {"language": "ar"}).status_code == 429
    assert Player.objects.get().language == "tr"
