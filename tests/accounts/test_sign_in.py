import re

import pytest
from django.contrib.admin.forms import AdminAuthenticationForm
from django.test import Client

from accounts import services
from accounts.addresses import client_address
from accounts.models import User
from tests.accounts.visits import playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db
ARABIC = {"accept-language": "ar"}


@pytest.mark.parametrize("spelling", ["IŞIK", " ışık ", "İs\u0327İk", "Ｉşık"])
def test_any_spelling_of_the_name_signs_in(client, member, spelling):
    sign_in(client, spelling)
    assert playing_as(client).name == "Işık"


@pytest.mark.parametrize("name", ["Nobody", "Iş\x00ık", "ş" * 5000, ""], ids=len)
def test_an_odd_name_is_only_refused(client, member, name):
    assert sign_in(client, name).context["form"].errors


def test_a_renamed_account_signs_in_by_its_new_name_and_frees_the_old(client, member):
    member.post("/accounts/name/", {"name": "Nur"})
    assert sign_in(client, "nur").status_code == 302
    assert sign_up(Client(), "Işık").status_code == 302


def test_guessing_is_stopped_whatever_the_spelling_or_forwarded_address(client, member):
    for number, spelling in enumerate(["Işık", "IŞIK", "ışık", "işik", "İŞİK"]):
        sign_in(client, spelling, "a guess", headers={"x-forwarded-for": f"192.0.2.{number}"})
    assert refusals(sign_in(client, "Işık")) == ["too_many"]
    assert sign_in(client, "Işık", REMOTE_ADDR="192.0.2.9").status_code == 302


def test_guessing_from_many_addresses_is_stopped_too(client, member):
    for number in range(30):
        sign_in(client, "Işık", "a guess", REMOTE_ADDR=f"192.0.2.{number}")
    assert refusals(sign_in(client, "Işık", REMOTE_ADDR="192.0.2.99")) == ["too_many"]


def test_a_whole_cafe_can_mistype_and_sign_in(member):
    for number in range(15):
        sign_in(Client(), f"Neighbour {number}", "a slip")
        assert sign_in(Client(), "Işık").status_code == 302


def test_the_admins_login_shares_the_limit(client):
    User.objects.create_superuser("Patron", password=PASSWORD)
    for _ in range(5):
        client.post("/admin/login/", {"username": "patron", "password": "a guess"})
    response = client.post("/admin/login/", {"username": "Patron", "password": PASSWORD})
    assert isinstance(response.context["form"], AdminAuthenticationForm)
    assert refusals(response) == refusals(sign_in(client, "Patron")) == ["too_many"]


@pytest.mark.parametrize(
    ("peer", "address"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::7:8", "2001:db8::"),
    ],
)
def test_one_network_has_one_address(rf, peer, address):
    assert client_address(rf.get("/", REMOTE_ADDR=peer)) == address


def test_signing_in_returns_only_to_this_site(member):
    fields = {"login": "Işık", "password": PASSWORD}
    assert Client().post("/accounts/login/", fields | {"next": "/rules/"}).url == "/rules/"
    assert Client().post("/accounts/login/", fields | {"next": "//elsewhere.example/"}).url == "/"


def test_the_language_follows_the_account_to_a_new_device(client, member):
    member.post("/language/", {"language": "ar"})
    page = sign_in(client, "Işık", follow=True).text
    assert 'lang="ar" dir="rtl"' in page
    assert "سجّلت دخولك" in page


def test_a_new_password_signs_out_the_other_devices(client, member):
    sign_in(client, "Işık")
    fields = {"oldpassword": PASSWORD, "password1": "koz maça 13", "password2": "koz maça 13"}
    assert member.post("/accounts/password/change/", fields).url == "/accounts/"
    assert playing_as(member).name == "Işık"
    assert playing_as(client) is None
    client.post("/play/", {"variant": "classic"})
    assert playing_as(client).is_guest


def test_an_admin_can_reset_a_password(client, member):
    password = services.reset_password(User.objects.get())
    assert playing_as(member) is None
    assert sign_in(client, "Işık", password).status_code == 302


@pytest.mark.parametrize("path", ["confirm-email/", "reauthenticate/", "password/set/"])
def test_allauths_other_pages_are_not_offered(member, path):
    assert member.get(f"/accounts/{path}").status_code == 404


def latin_words(page):
    return re.findall(r"[A-Za-z]{2,}", re.sub("<[^>]*>", " ", page[page.index("<main") :]))


@pytest.mark.parametrize(
    ("path", "signed_in"),
    [
        *((path, False) for path in ("signup/", "login/", "password/reset/")),
        *((path, True) for path in ("email/", "delete/", "password/change/")),
    ],
)
@pytest.mark.parametrize(
    ("typed", "again"), [("", ""), ("س", "ص"), ("كلمة طويلة", "غيرها"), ("\x00", "\x00")], ids=ascii
)
def test_every_form_refuses_in_arabic(client, member, settings, path, signed_in, typed, again):
    settings.SENDS_MAIL = True
    names = ("username", "login", "email", "password", "oldpassword", "password1")
    fields = dict.fromkeys(names, typed) | {"password2": again}
    page = (member if signed_in else client).post(f"/accounts/{path}", fields, headers=ARABIC).text
    assert "errorlist" in page
    assert latin_words(page) == []
