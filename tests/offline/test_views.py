import json
import re
import struct
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from tables.offline.views import release
from tests.ratings.rated import member

PAGES, PACK = ["/offline/", "/offline/puzzles/"], "/offline/puzzles.json"
ADDRESSES = ["/offline/", "/service-worker.js", "/manifest.webmanifest"]


def source_of(url):
    return Path(finders.find(url.removeprefix("/static/")))


@pytest.mark.django_db
@pytest.mark.parametrize("address", ADDRESSES)
def test_a_banned_member_gets_the_same_bytes_as_a_stranger(client, address):
    client.force_login(member("Nour").user)
    Player.objects.update(banned_at=timezone.now())
    assert client.get("/history/").status_code == 403
    response = client.get(address)
    assert response.status_code == 200
    assert response.content == Client().get(address).content
    assert not response.cookies


@pytest.mark.django_db
@pytest.mark.parametrize("address", [*PAGES, PACK])
def test_what_is_kept_holds_nothing_of_a_members(client, address):
    client.force_login(member("Nour").user)
    assert client.get(address).content == Client().get(address).content


@pytest.mark.parametrize(
    ("asked", "language"), [("en", "en"), (" EN", "en"), ("\0", "ar"), ("", "ar")]
)
def test_the_address_names_the_language_or_else_the_browser_does(client, asked, language):
    ask = {"query_params": {"lang": asked}, "headers": {"Accept-Language": "ar"}}
    assert f'<html lang="{language}"' in client.get("/offline/", **ask).text
    assert client.get("/manifest.webmanifest", **ask).json()["lang"] == language


def test_each_icon_has_the_size_that_the_manifest_gives(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {(icon["sizes"], icon["purpose"]) for icon in icons} == {
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    }
    for icon in icons:
        width, height = struct.unpack(">II", source_of(icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"


def test_the_worker_lists_what_the_page_imports_and_nothing_of_the_live_site(client):
    listed = json.loads(
        re.match(r"const RELEASE = (.*);", client.get("/service-worker.js").text)[1]
    )
    languages = dict(settings.LANGUAGES)
    assert listed["pages"] == {f"{page}?lang={code}": page for page in PAGES for code in languages}
    listed["files"].remove(PACK)
    assert listed["name"] == client.get("/offline/").headers["Batak-Release"]
    names = {source_of(url).name for url in listed["files"]}
    assert {"sha256.js", "moves.js", "tile.svg", "cairo-arabic-wght-normal.woff2"} <= names
    assert not {"socket.js", "hx-ws.min.js", "icon-apple.png"} & names


def test_the_offline_tables_own_scripts_stay_small():
    scripts = [source_of(url) for url in release().files if "/js/offline/" in url]
    assert 0 < sum(script.stat().st_size for script in scripts) < 41_000
