import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import services
from accounts.models import Player, User
from batak_site import settings as real_settings
from tests.accounts.visits import as_guest, playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ["Ayşe Nur", "عبد الله", "O'Neil <3", "a@b.c"])
def test_a_name_and_a_password_are_enough(client, name):
    assert sign_up(client, f" {name} ").url == "/"
    assert (playing_as(client).name, playing_as(client).is_guest) == (name, False)
    assert sign_in(Client(), name).status_code == 302


def test_the_sites_own_setting_hashes_with_argon2(client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    sign_up(client, "Ali")
    assert User.objects.get().password.startswith("argon2$argon2id$")


def test_a_guest_becomes_the_account_and_their_old_cookie_is_nobody(client):
    guest, copied = as_guest(client), Client()
    copied.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_up(client, "Ali")
    assert playing_as(client) == guest == Player.objects.get(name="Ali")
    assert playing_as(copied) is None


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "İŞİK"}, "taken"),
        ({"name": "is\u0327ik"}, "taken"),
        ({"name": "Ali\u202e"}, "direction"),
        ({"name": "Ali\x00"}, "control"),
        ({"name": ""}, "length"),
        ({"name": "Ali", "password": "short"}, "password_too_short"),
        ({"name": "Ali", "password": "password1"}, "password_too_common"),
        ({"name": "Abdurrahman", "password": "abdurrahman"}, "password_is_name"),
        ({"name": "Ali", "email": "nowhere"}, "invalid"),
    ],
)
def test_a_refusal_names_its_cause(client, member, fields, reason):
    assert refusals(sign_up(client, **fields)) == [reason]
    assert User.objects.count() == 1


@pytest.mark.parametrize("name", ["Işık", "IŞIK"])
def test_losing_a_race_for_a_name_gets_the_message(client, member, monkeypatch, name):
    guest = as_guest(client)
    monkeypatch.setattr(services, "free_name", lambda checked_too_early: checked_too_early)
    response = sign_up(client, name)
    assert refusals(response) == ["taken"]
    assert PASSWORD in response.text
    assert User.objects.count() == 1
    assert playing_as(client) == guest


def test_a_guest_cannot_take_an_accounts_name(client, member):
    assert refusals(client.post("/accounts/name/", {"name": "işik"})) == ["taken"]


def test_a_guest_who_had_the_name_first_gets_a_number(client):
    guest = as_guest(client, "Ali")
    sign_up(Client(), "ALİ")
    guest.refresh_from_db()
    assert guest.name[:4] == "Ali "
    assert guest.name[4:].isdigit()


def make_admin(name):
    call_command("createsuperuser", username=name, email="", interactive=False, verbosity=0)


def test_the_first_admin_can_play(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    make_admin("أبو علي")
    sign_in(client, "أبو علي")
    client.post("/play/", {"variant": "classic"})
    assert Player.objects.get(user__is_superuser=True).seats.count() == 1


@pytest.mark.parametrize(
    ("name", "reason"), [("İŞİK", "already taken"), ("a" * 21, "2 to 20"), ("A\u3164B", "seen")]
)
def test_an_admins_name_obeys_the_rules(member, name, reason):
    with pytest.raises(CommandError, match=reason):
        make_admin(name)
