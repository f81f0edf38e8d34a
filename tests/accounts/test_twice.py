"""Each form sent twice: the second with the cookies from before the first reply, or after it."""

from copy import deepcopy
from functools import partial
from threading import Barrier

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import forms, services
from accounts.models import Player, User
from tests.accounts.visits import as_guest, playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD
from tests.store.test_writes import race

pytestmark = pytest.mark.django_db
NEW = "koz maça 13"


def copy_of(client):
    copy = Client()
    copy.cookies = deepcopy(client.cookies)
    return copy


def delete(client):
    return client.post("/accounts/delete/", {"password": PASSWORD})


def change_password(client, new=NEW):
    fields = {"username": "Işık", "oldpassword": PASSWORD, "password1": new, "password2": new}
    return client.post("/accounts/password/change/", fields)


@pytest.fixture(
    params=[
        "after the reply",
        "before the reply",
        pytest.param("at once", marks=pytest.mark.django_db(transaction=True)),
    ]
)
def twice(request, monkeypatch):
    """Gives both replies' addresses, and the browser as the second reply leaves it."""

    def send(client, action):
        second = client if request.param == "after the reply" else copy_of(client)
        if request.param != "at once":
            return {action(each).url for each in (client, second)}, second
        both_valid, full_clean = Barrier(2), forms.PlainForm.full_clean

        def wait_for_the_other(form):
            full_clean(form)
            both_valid.wait(30)

        with monkeypatch.context() as patch:
            patch.setattr(forms.PlainForm, "full_clean", wait_for_the_other)
            replies = race(partial(action, client), partial(action, second))
        return {each.url for each in replies}, second

    return send


def test_signing_up_twice_makes_one_account_that_keeps_the_guests_seats(client, twice):
    client.post("/play/", {"variant": "classic"})
    guest = playing_as(client)
    ends, browser = twice(client, lambda each: sign_up(each, "أحمد", email="A@b.org"))
    assert ends == {"/"}
    assert playing_as(browser) == guest == Player.objects.get(user=User.objects.get())
    assert guest.seats.count() == 1


def test_signing_in_twice_brings_the_guest_along_once(client, member, twice):
    client.post("/play/", {"variant": "classic"})
    ends, browser = twice(client, lambda each: sign_in(each, "Işık"))
    assert ends == {"/"}
    assert playing_as(browser) == Player.objects.get()
    assert playing_as(browser).seats.count() == 1


def test_deleting_twice_ends_at_home_and_says_so_once(member, twice):
    member.post("/play/", {"variant": "classic"})
    ends, browser = twice(member, delete)
    assert ends == {"/"}
    assert browser.get("/").text.count("Your account has been deleted.") == 1
    assert (User.objects.count(), playing_as(browser)) == (0, None)
    assert "Işık" not in repr(dict(browser.session))


def test_changing_the_password_twice_stays_signed_in(member, twice):
    ends, browser = twice(member, change_password)
    assert ends == {"/accounts/"}
    assert browser.get("/accounts/").text.count("Your password has been changed.") == 1
    assert sign_in(Client(), "Işık", NEW).status_code == 302


def test_signing_out_twice_ends_at_home(member):
    late = copy_of(member)
    assert {each.post("/accounts/logout/").url for each in (member, late, member)} == {"/"}
    assert member.cookies["sessionid"].value == ""


def test_a_repeat_with_another_password_is_no_repeat(client, member):
    assert refusals(sign_up(client, "Işık", NEW, email="isik@example.org")) == ["taken"]
    late = copy_of(member)
    change_password(member)
    assert refusals(change_password(member, "something else")) == ["wrong_password"]
    assert change_password(late, "something else").url.startswith("/accounts/login/")
    assert playing_as(client) is playing_as(late) is None


def test_guesses_made_through_sign_up_count_towards_the_lock(client, member):
    for _ in range(5):
        sign_up(client, "Işık", NEW, email="isik@example.org")
    assert refusals(sign_up(client, "Işık", email="isik@example.org")) == ["taken"]
    assert refusals(sign_in(client, "Işık")) == ["too_many"]


def test_someone_who_is_only_signed_out_is_not_told_that_the_account_is_deleted(member):
    member.post("/accounts/logout/")
    assert delete(member).url.startswith("/accounts/login/")
    assert User.objects.exists()


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_a_repeat_with_the_old_csrf_token_is_sent_on_and_a_forgery_is_not(member, path):
    browser = Client(enforce_csrf_checks=True)
    name = "Deniz" if "signup" in path else "Işık"
    fields = dict.fromkeys(("username", "login"), name) | {"next": "/rules/"}
    fields |= dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    token = str(browser.get(path).context["csrf_token"])
    assert browser.post(path, fields).status_code == 403
    for _ in range(2):
        assert browser.post(path, fields | {"csrfmiddlewaretoken": token}).url == "/rules/"


def test_a_late_request_does_not_take_the_new_cookie_away(client):
    as_guest(client)
    late = copy_of(client)
    sign_up(client, "Deniz")
    assert "sessionid" not in late.get("/").cookies


def test_a_session_that_ends_in_mid_request_stays_ended_and_the_page_is_served(client, monkeypatch):
    as_guest(client)
    Player.objects.update(last_seen_at="2020-01-01T00:00Z")  # The visit will renew the session.
    monkeypatch.setattr(services, "rename", lambda *_: Session.objects.all().delete())
    response = client.post("/accounts/name/", {"name": "Deniz"})
    assert (response.status_code, "sessionid" in response.cookies) == (302, False)
    assert not Session.objects.exists()


def meanwhile(monkeypatch, password, event):
    """Have `event` happen while that password is being hashed."""
    encode = MD5PasswordHasher.encode

    def slow(hasher, typed, salt):
        if typed == password:
            monkeypatch.undo()
            event()
        return encode(hasher, typed, salt)

    monkeypatch.setattr(MD5PasswordHasher, "encode", slow)


def test_a_password_change_does_not_undo_a_rename(member, monkeypatch):
    meanwhile(monkeypatch, NEW, lambda: services.rename(Player.objects.get(), "Nur"))
    change_password(member)
    assert User.objects.get().username == "Nur"


def test_a_password_change_does_not_bring_a_deleted_account_back(member, monkeypatch):
    meanwhile(monkeypatch, NEW, lambda: services.delete_account(Player.objects.get()))
    assert refusals(change_password(member)) == ["changed"]
    assert not User.objects.exists()


def test_an_account_deleted_while_it_signs_in_is_only_refused(client, member, monkeypatch):
    meanwhile(monkeypatch, PASSWORD, lambda: services.delete_account(Player.objects.get()))
    assert refusals(sign_in(client, "Işık")) == ["username_password_mismatch"]
