import re
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from batak_site import environment
from tests.accounts.visits import playing_as, refusals, sign_in
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db
RESET = "/accounts/password/reset/"


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.SENDS_MAIL = True
    return mailoutbox


def test_with_no_mail_server_the_site_says_so(client, member, mailoutbox):
    for response in (client.get("/accounts/signup/"), client.post(RESET, {"email": "a@b.org"})):
        assert "an admin can reset it" in response.text
    assert mailoutbox == []


def test_the_link_sets_a_password_once(client, member, outbox):
    client.post(RESET, {"email": "ISIK@example.org"})
    link = re.search(r"/accounts/\S+", outbox[0].body)[0]
    fields = {"password1": "koz maça 13", "password2": "koz maça 13"}
    assert client.post(client.get(link).url, fields).url == "/accounts/login/"
    assert playing_as(member) is None
    assert "has been used" in client.get(link).text
    assert sign_in(client, "Işık", "koz maça 13").status_code == 302


def test_the_mail_is_in_the_visitors_language(client, member, outbox):
    client.post(RESET, {"email": "isik@example.org"}, headers={"accept-language": "ar"})
    assert "كلمة مرورك" in outbox[0].subject
    assert "للحساب Işık" in outbox[0].body


def test_the_link_ignores_the_host_header(client, member, outbox):
    client.post(RESET, {"email": "isik@example.org"}, headers={"host": "elsewhere.example"})
    assert "http://testserver:80/accounts/" in outbox[0].body


def test_only_the_current_address_gets_a_link_and_the_page_does_not_tell(client, member, outbox):
    fields = {"email": "new@example.org", "password": "a guess"}
    assert refusals(member.post("/accounts/email/", fields)) == ["wrong_password"]
    member.post("/accounts/email/", fields | {"password": PASSWORD})
    pages = {client.post(RESET, {"email": f"{each}@example.org"}).url for each in ("isik", "new")}
    assert len(pages) == 1
    assert [mail.to for mail in outbox] == [["new@example.org"]]


def test_asking_too_often_gets_a_page_of_the_sites_own(client, member, outbox):
    responses = [client.post(RESET, {"email": "isik@example.org"}) for _ in range(6)]
    assert (len(outbox), responses[-1].status_code) == (5, 429)
    assert "masthead" in responses[-1].text


def test_a_mail_server_that_is_down_is_reported(client, member, settings):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = never_listening.getsockname()
        assert "could not be sent" in client.post(RESET, {"email": "isik@example.org"}).text


def test_email_url_gives_djangos_settings(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://batak:p%40ss@mail.example:587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST"], mail["EMAIL_PORT"]) == ("mail.example", 587)
    assert (mail["EMAIL_HOST_PASSWORD"], mail["EMAIL_USE_TLS"]) == ("p@ss", True)


@pytest.mark.parametrize("url", ["mail.example", "smtp://", "smtp://a:secret@host:port"])
def test_a_bad_email_url_is_refused_without_being_repeated(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must") as refusal:
        environment.mail()
    assert "secret" not in str(refusal.value)
