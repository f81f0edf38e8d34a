"""All that the site stores about anyone. Before adding to a list here, tell the privacy page."""

import re
from pathlib import Path

from django.apps import apps
from django.core.cache.backends.locmem import LocMemCache

from accounts.limits import HOUR
from accounts.models import Player, User
from tables.quick_play.receivers import TICKETS_KEPT
from tables.store.pruning import LINES_KEPT
from tests.accounts.visits import sign_in, sign_up

ROOT = Path(__file__).parents[2]
# By the id of the part of the page that covers them.
MODELS = {
    "player": {"Player", "PuzzleTry"},
    "account": {"User", "Rating", "EmailAddress", "EmailConfirmation"},
    "matches": {"Table", "FinishedMatch", "Seat", "PlayedDeal", "Review", "DailyTry"},
    "waiting": {"Ticket", "Latecomer"},
    "rooms": {"Room", "Member", "RoomTable", "RoomResult"},
    "chat": {"ChatLine"},
    "reports": {"Report"},
    "admins": {"LogEntry", "RemovedName"},
    "browser": {"Session"},
}
ABOUT_NOBODY = {"Bulletin", "ContentType", "DailyDeals", "Group", "Permission", "Pulse"}
FIELDS = {
    Player: "id user name name_key spelling_key created_at last_seen_at banned_at language "
    "chosen_face merging_into merged_at",
    # Nothing asks for a first or last name.
    User: "id username password email date_joined last_login first_name last_name "
    "is_active is_staff is_superuser",
}
SCRIPTS_WITH_STORAGE = {
    *("preferences.js", "theme.js", "bulletin.js", "table/burying.js", "shuffle/kept.js"),
    *("offline/saves.js", "service-worker.js", "install.js"),
}


def files_with(pattern, folder, names):
    found = (path for path in folder.glob(names) if re.search(pattern, path.read_text("utf-8")))
    return {path.relative_to(folder).as_posix() for path in found}


def test_every_model_has_its_part_of_the_page(db, client):
    assert {model.__name__ for model in apps.get_models()} == ABOUT_NOBODY.union(*MODELS.values())
    assert set(MODELS) <= set(re.findall(r' id="(\w+)"', client.get("/privacy/").text))


def test_a_player_has_no_other_field():
    for model, names in FIELDS.items():
        assert {field.name for field in model._meta.fields} == set(names.split())


def test_the_page_names_every_cookie(db, client):
    client.get("/tr/")
    client.post("/play/", {"variant": "classic"})
    sign_up(client, "Işık")
    assert set(re.findall(r"<dt><code>(\w+)", client.get("/privacy/").text)) == set(client.cookies)
    assert {
        path
        for package in ("accounts", "tables", "batak_site")
        for path in files_with(r"\.set_(signed_)?cookie\(", ROOT, f"{package}/**/*.py")
    } == {"accounts/languages.py"}


def test_no_other_script_stores_anything():
    scripts = ROOT / "batak_site/static/js"
    storage = r"localStorage|sessionStorage|caches\.open"
    assert files_with(storage, scripts, "**/*.js") == SCRIPTS_WITH_STORAGE
    assert files_with(r"document\.cookie|cookieStore|indexedDB", scripts, "**/*.js") == set()


def test_an_address_is_counted_for_an_hour_at_most(db, client, monkeypatch):
    lives, store = [], LocMemCache._set

    def noting(cache, key, value, timeout):
        if "203.0.113.9" in key:
            lives.append(timeout)
        store(cache, key, value, timeout)

    monkeypatch.setattr(LocMemCache, "_set", noting)
    client.defaults["REMOTE_ADDR"] = "203.0.113.9"
    client.post("/play/", {"variant": "classic"})
    client.post("/r/", {"code": "123456"})
    sign_in(client, "Nobody")
    sign_up(client, "Işık")
    assert max(lives) == HOUR


def test_the_queue_is_forgotten_no_later_than_a_line():
    assert TICKETS_KEPT <= LINES_KEPT
