"""Names that the site keeps, and what an admin's renaming and resetting do."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from tests.accounts.visits import as_guest, playing_as, refusals, sign_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def admin():
    browser = Client()
    browser.force_login(User.objects.create_superuser("Patron"))
    return browser


def rename(client, name):
    return client.post("/accounts/name/", {"name": name})


def rename_as(admin, player, name):
    return admin.post(f"/admin/accounts/player/{player.pk}/rename/", {"name": name})


@pytest.mark.parametrize(
    "name",
    [
        *("admin", "ADMİN", "ａｄｍｉｎ", "ad min.", "Yönetici", "yonetici", "المشرف", "ادمن"),
        *("Anonymous", "anonim", "مَجهول", "Selim", "NERMİN", "Kemal", "leyla"),
        *("سليم", "نرمین", "کمال", "ليلي", "\u200fليلى"),
    ],
)
def test_the_sites_own_names_cannot_be_taken(client, name):
    assert refusals(sign_up(client, name)) == refusals(rename(client, name)) == ["reserved"]


@pytest.mark.parametrize("name", ["Kemal Can", "Selim 34", "سليمان", "Badminton"])
def test_a_longer_name_is_free(client, name):
    assert sign_up(client, name).status_code == 302


def test_the_operator_may_still_make_admin():
    call_command("createsuperuser", username="admin", email="", interactive=False, verbosity=0)
    assert Player.objects.get(user__is_superuser=True).name == "admin"


@pytest.mark.parametrize("arrive", [as_guest, sign_up])
def test_a_removed_name_cannot_be_taken_back(client, admin, arrive):
    arrive(client, "أحمق")
    rename_as(admin, playing_as(client), "Renamed")
    for spelling in ("أحمق", "احمق", "ا.ح.م.ق"):
        assert refusals(rename(client, spelling)) == ["removed"]
        assert refusals(sign_up(Client(), spelling)) == ["removed"]
    assert rename(client, "Polite").status_code == 302


def test_a_removed_name_is_free_after_90_days(client, admin, monkeypatch):
    rename_as(admin, as_guest(client, "Deniz"), "Renamed")
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=89))
    assert refusals(rename(client, "Deniz")) == ["removed"]
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=91))
    assert rename(client, "Deniz").status_code == 302


def test_an_admin_can_undo_a_removal_and_a_refused_one_removes_nothing(client, admin):
    guest = as_guest(client, "Deniz")
    rename_as(admin, guest, "Renamed")
    rename_as(admin, guest, "Deniz")
    assert refusals(rename_as(admin, guest, "Patron")) == ["taken"]
    assert playing_as(client).name == "Deniz"
    assert sign_up(Client(), "Deniz").status_code == 302


def test_an_admins_reset_lifts_the_lock_at_every_address(client, member, admin):
    for number in range(30):
        sign_in(client, "Işık", "a guess", REMOTE_ADDR=f"192.0.2.{number % 6}")
    page = admin.post(f"/admin/accounts/player/{playing_as(member).pk}/password/")
    password = page.context["password"]
    assert sign_in(client, "Işık", password, REMOTE_ADDR="192.0.2.3").status_code == 302
