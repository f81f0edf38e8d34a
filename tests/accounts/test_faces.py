import re
from xml.etree import ElementTree

import pytest

from accounts import services
from accounts.faces import FACES, face_of
from accounts.models import Player
from batak_site.assets.paths import PACKAGE_DIR
from tables.board.words import BOT_NAMES
from tables.store import live
from tests.accounts.visits import as_guest, playing_as, sign_in, sign_up
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db


def choose(client, face):
    return client.post("/accounts/avatar/", {"face": face})


def faces_on(page):
    return set(re.findall(r'<span class="avatar" data-face="(\w+)"', page.text))


def test_each_face_points_at_its_own_picture():
    sprite = ElementTree.parse(PACKAGE_DIR / "static/img/avatars.svg").getroot()
    drawn = {
        cell.get("id").removesuffix("-face"): int(cell.get("x")) // 64
        for cell in sprite.findall("{*}svg")
    }
    style = (PACKAGE_DIR / "static/css/avatars.css").read_text()
    styled = re.findall(r'data-face="(\w+)"\] {\s*--face: (\d+)', style)
    assert {face: int(cell) for face, cell in styled} == drawn
    assert drawn.keys() == {*FACES, "nobody", *(f"bot{seat}" for seat in range(len(BOT_NAMES)))}
    assert f"/ {len(drawn) - 1}) 0 / {len(drawn)}00%" in " ".join(style.split())


def test_friends_who_arrive_together_are_given_different_faces():
    given = {player.face for player in new_players(4)}
    assert len(given) == 4
    assert given <= FACES.keys()


def test_a_face_that_is_no_longer_offered_gives_way_to_the_default():
    assert face_of(7, "dragon") == face_of(7, "")


def test_a_new_visitor_becomes_a_guest_only_by_choosing(client):
    assert 'aria-pressed="true"' not in client.get("/preferences/").text
    assert not Player.objects.exists()
    assert [choose(client, "fez").status_code for _twice in range(2)] == [204, 204]
    assert Player.objects.get().face == "fez"
    pressed = re.findall(
        r'"(\w+)"[^>"]*"[^"]*" aria-pressed="true"', client.get("/preferences/").text
    )
    assert pressed == ["fez"]


@pytest.mark.parametrize("face", ["", "bot0", "nobody", "FEZ", '"><b>', "fez\0", "x" * 500])
def test_only_a_face_on_offer_can_be_chosen(client, face):
    assert choose(client, face).status_code == 400
    assert not Player.objects.exists()


def test_changes_are_limited_but_a_repeat_is_no_change(member):
    for number in range(40):
        assert choose(member, ("cat", "fez")[number % 2]).status_code == 204
    assert choose(member, "fez").status_code == 204
    assert choose(member, "cat").status_code == 429
    assert playing_as(member).face == "fez"


def test_a_face_shows_at_the_table_in_the_replay_and_on_the_profile(client, member):
    player = playing_as(member)
    table = started([player])
    choose(member, "braid")
    assert live.reload(table).version > table.version
    everyone = {"braid", "bot1", "bot2", "bot3"}
    assert faces_on(client.get(f"/t/{table.code}/")) == everyone
    played(table)
    assert faces_on(client.get(f"/m/{table.code}/replay/")) == everyone
    assert faces_on(client.get(f"/players/{player.pk}/")) == {"braid"}
    assert member.get("/accounts/data.json").json()["avatar"] == "braid"

    services.delete_account(player)
    assert faces_on(client.get(f"/m/{table.code}/replay/")) ^ everyone == {"braid", "nobody"}


def test_signing_up_keeps_a_guests_face(client):
    choose(client, "scarf")
    sign_up(client, "Ayşe")
    assert playing_as(client).face == "scarf"


@pytest.mark.parametrize(("accounts", "kept"), [("", "scarf"), ("fez", "fez")])
def test_an_account_adopts_a_guests_face_unless_it_has_chosen(client, member, accounts, kept):
    services.choose_face(playing_as(member), accounts)
    choose(client, "scarf")
    sign_in(client, "Işık")
    assert playing_as(client) == playing_as(member)
    assert playing_as(client).face == kept


def test_a_choice_made_while_a_merge_waits_outlives_the_guest(client, member):
    table = started([as_guest(client), playing_as(member)])
    sign_in(client, "Işık")
    choose(client, "bun")
    assert live.reload(table).seats[0].face == "bun"
    assert playing_as(member).face == "bun"
