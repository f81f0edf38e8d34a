import re
import socket
from threading import Event

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import outbox as senders
from accounts import resets
from batak_site.server import environment
from tests.accounts.visits import playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD

# Mail is written in other threads, which see only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)
RESET = "/accounts/password/reset/"
NEW = {"password1": "koz maça 13", "password2": "koz maça 13"}


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.SENDS_MAIL = True
    return mailoutbox


@pytest.fixture
def silent_mail_server(outbox, monkeypatch):
    """No mail is accepted until the test has ended."""
    ended = Event()
    monkeypatch.setattr(EmailMessage, "send", lambda *_, **__: ended.wait(60))
    yield
    ended.set()
    senders.waiting.join()


def ask(client, email="isik@example.org", path=RESET, headers=None, **fields):
    response = client.post(path, {"email": email, **fields}, headers=headers)
    senders.waiting.join()
    return response


def links(mail):
    return re.findall(r"/accounts/password/reset/key/\S+", mail.body)


def test_with_no_mail_server_the_site_says_so(client, member, mailoutbox):
    for response in (client.get("/accounts/signup/"), ask(client)):
        assert "an admin can reset it" in response.text
    assert mailoutbox == []


def test_the_link_sets_a_password_once(client, member, outbox):
    ask(client, "ISIK@example.org")
    (link,) = links(outbox[0])
    form = client.get(link).url
    assert client.post(form, NEW).url == "/accounts/login/"
    assert playing_as(member) is None
    assert "has been used" in client.get(link).text
    assert "has been used" in client.post(form, dict.fromkeys(NEW, "another one")).text
    assert sign_in(client, "Işık", "koz maça 13").status_code == 302


def test_the_new_password_sent_twice_is_confirmed_twice(client, member, outbox):
    ask(client)
    form = client.get(links(outbox[0])[0]).url
    client.post(form, NEW)
    again = client.post(form, NEW, follow=True)
    assert again.redirect_chain == [("/accounts/login/", 302)]
    assert again.text.count("Your password has been changed.") == 1


def test_the_link_lifts_the_lock_at_every_address(client, member, outbox):
    for number in range(30):
        sign_in(client, "Işık", "a guess", REMOTE_ADDR=f"192.0.2.{number % 6}")
    assert refusals(sign_in(client, "Işık")) == ["too_many"]
    ask(client)
    client.post(client.get(links(outbox[0])[0]).url, NEW)
    assert sign_in(client, "Işık", "koz maça 13", REMOTE_ADDR="192.0.2.3").status_code == 302


def test_the_mail_is_in_the_visitors_language(client, member, outbox):
    ask(client, headers={"accept-language": "ar"})
    assert "كلمة مرورك" in outbox[0].subject
    assert "للحساب Işık" in outbox[0].body


def test_no_header_reaches_the_mail(client, member, outbox):
    names = ("host", "x-forwarded-host", "x-forwarded-prefix", "referer", "user-agent")
    ask(client, headers=dict.fromkeys(names, "elsewhere.example"))
    assert "http://testserver:80/accounts/" in outbox[0].body
    assert "elsewhere" not in outbox[0].message().as_string()


def test_only_the_current_address_gets_a_link(client, member, outbox):
    fields = {"email": "new@example.org", "password": "a guess"}
    assert refusals(member.post("/accounts/email/", fields)) == ["wrong_password"]
    member.post("/accounts/email/", fields | {"password": PASSWORD})
    for email in ("isik@example.org", "new@example.org"):
        ask(client, email)
    assert [mail.to for mail in outbox] == [["new@example.org"]]


def test_a_look_alike_domain_gets_no_link(client, outbox):
    sign_up(Client(), "Ali", email="ali@mail.example")
    assert ask(client, "ali@maıl.example").status_code == 302
    assert outbox == []


def test_the_reply_waits_for_no_mail_and_looks_up_no_address(member, silent_mail_server):
    with CaptureQueriesContext(connection) as queries:
        used = Client().post(RESET, {"email": "isik@example.org"})
    unused = Client().post(RESET, {"email": "nobody@example.org"})
    assert senders.waiting.unfinished_tasks > 0
    assert list(queries) == []
    assert (used.serialize(), used.cookies) == (unused.serialize(), unused.cookies)


def test_past_the_bound_mail_is_dropped_and_only_the_log_knows(
    client, member, silent_mail_server, monkeypatch, caplog
):
    monkeypatch.setattr(senders.waiting, "maxsize", 1)
    emails = [f"{number}@example.org" for number in range(senders.SENDERS + 2)]
    for number, email in enumerate(emails):
        sign_up(Client(), f"Owner {number}", email=email)
    assert {client.post(RESET, {"email": each}).url for each in emails} == {f"{RESET}done/"}
    assert "A password reset was dropped" in caplog.text


def test_a_mail_server_that_is_down_is_reported_only_in_the_log(client, member, settings, caplog):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = never_listening.getsockname()
        assert ask(client).url == ask(client, "nobody@example.org").url
    assert caplog.text.count("could not be sent. Check EMAIL_URL") == 1


def test_one_mail_serves_every_account_at_the_address(client, member, outbox):
    for name in ("Second", "Third"):
        sign_up(Client(), name, email="isik@example.org")
    ask(client)
    (mail,) = outbox
    assert "by=name" not in mail.body
    for name, link in zip(("Işık", "Second", "Third"), links(mail), strict=True):
        assert name in mail.body
        client.post(client.get(link).url, NEW)
        assert sign_in(Client(), name, "koz maça 13").status_code == 302


def test_an_owner_whom_strangers_crowd_out_of_the_mail_asks_by_name(client, outbox, monkeypatch):
    monkeypatch.setattr(resets, "MOST_LINKS", 2)
    for name in ("Stranger 1", "Stranger 2", "أحمد"):
        sign_up(Client(), name, email="isik@example.org")
    assert 'name="name"' not in client.get(RESET).text
    ask(client)
    assert len(links(outbox[0])) == 2
    by_name = re.search(r"/accounts/\S+by=name", outbox[0].body)[0]
    assert 'name="name"' in client.get(by_name).text
    ask(client, path=by_name, name="احمد")
    (link,) = links(outbox[1])
    client.post(client.get(link).url, NEW)
    assert sign_in(client, "أحمد", "koz maça 13").status_code == 302


def test_asking_too_often_gets_a_page_of_the_sites_own(client, member, outbox):
    for email in ("isik@example.org", "nobody@example.org"):
        responses = [ask(client, email) for _ in range(6)]
        assert [each.status_code for each in responses] == [302] * 5 + [429]
    assert len(outbox) == 5
    assert "masthead" in responses[-1].text


def test_one_address_cannot_fill_the_sessions_with_a_link(client, member, outbox, settings):
    ask(client)
    settings.BATAK_MAX_PER_ADDRESS = 2
    visits = [Client().get(links(outbox[0])[0], REMOTE_ADDR="192.0.2.1") for _ in range(3)]
    assert [each.status_code for each in visits] == [302, 302, 429]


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
