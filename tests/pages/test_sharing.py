"""Links' previews, fetched as a chat fetches them: with no cookie and no language."""

import struct
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client

from accounts.models import Player
from tables.rules.ruleset import IHALELI
from tables.store import live, seating
from tests.store.rows import hurried, new_players, played, started

pytestmark = pytest.mark.django_db


class Head(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.tags = {}
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "meta" and "content" in found:
            self.tags[found.get("property") or found["name"]] = found["content"]
        elif found.get("id") == "link":
            self.link = found["value"]


def preview(url, **headers):
    return Head(Client().get(url, headers=headers)).tags


def table_of(name):
    return seating.open_private(Player.objects.create(name=name), IHALELI, 3, relaxed=False)


@pytest.mark.parametrize(
    ("language", "title", "length"),
    [
        ("en", "Işık invites you to play İhaleli Batak", "3 deals"),
        ("tr", "Işık sizi İhaleli Batak oynamaya çağırıyor", "3 tur"),
        ("ar", "دعوة من \u2068Işık\u2069", "3 جولات"),
    ],
)
def test_an_invitation_is_in_its_sharers_language(client, language, title, length):
    page = client.get(f"/t/{table_of('Işık').code}/", headers={"accept-language": language})
    link = Head(page).link
    tags = preview(link)
    assert tags["og:title"].startswith(title)
    assert tags["og:description"].startswith(length)
    assert tags["description"] == tags["og:description"]
    assert tags["og:url"] == link


def test_the_page_behind_a_link_stays_in_its_visitors_language(client):
    url = f"/t/{table_of('Işık').code}/?lang=ar"
    assert '<html lang="tr"' in client.get(url, headers={"accept-language": "tr"}).text


@pytest.mark.parametrize("named", ["", "xx", "%00", "%22%3E", "a" * 5000])
def test_an_unknown_language_in_a_link_is_ignored(named):
    tags = preview(f"/rules/?lang={named}", accept_language="tr")
    assert tags["og:title"] == "Batak nasıl oynanır"
    assert tags["og:url"] == "http://testserver/rules/?lang=tr"


@pytest.mark.parametrize("name", ['"><b a="', "&amp; %(game)s {x}"])
def test_a_name_stays_text(name):
    title = preview(f"/t/{table_of(name).code}/")["og:title"]
    assert title == f"{name} invites you to play İhaleli Batak"


def test_an_arabic_name_does_not_turn_an_english_title_round():
    assert preview(f"/t/{table_of('نور').code}/")["og:title"].startswith("\u2068نور\u2069 invites")


def test_fetching_a_preview_changes_nothing():
    table = table_of("Işık")
    for fetch in (Client().get, Client().head):
        assert fetch(f"/t/{table.code}/?lang=tr").status_code == 200
    assert live.reload(table) == table
    assert (Player.objects.count(), Session.objects.count()) == (1, 0)


def test_a_running_match_names_its_players_and_a_finished_one_its_winner():
    table = started(new_players(1))
    names = ["Player 0", "Nermin", "Kemal", "Leyla"]
    tags = preview(f"/t/{table.code}/")
    assert tags["og:title"] == "Watch a match of İhaleli Batak"
    assert tags["og:description"] == " · ".join(names)
    winner = names[played(table).match.winner]
    for path in ("/t/{}/", "/m/{}/", "/m/{}/replay/"):
        title = preview(path.format(table.code))["og:title"]
        assert title == f"{winner} won a match of İhaleli Batak"


def test_a_closed_table_invites_nobody():
    assert preview(f"/t/{hurried(table_of('Işık')).code}/")["og:title"] == "This table is closed"


@pytest.mark.parametrize("path", ["/", "/rules/"])
def test_addresses_start_with_the_public_origin(settings, path):
    settings.BATAK_URL = "https://batak.example"
    tags = preview(f"{path}?lang=TR")
    assert tags["og:url"] == f"https://batak.example{path}?lang=tr"
    assert tags["og:image"].startswith("https://batak.example/static/img/preview.")


def test_the_picture_is_light_and_has_the_size_that_is_stated():
    picture = Path(finders.find("img/preview.png")).read_bytes()
    tags = preview("/")
    assert len(picture) < 60_000
    stated = int(tags["og:image:width"]), int(tags["og:image:height"])
    assert struct.unpack(">II", picture[16:24]) == stated
