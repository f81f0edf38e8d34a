"""The site's name and contact, wherever they show."""

from email import message_from_bytes, policy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string
from django.test import Client
from django.utils.html import escape

from accounts import outbox, services
from accounts.branding import contact_link
from batak_site.server import environment
from tables.offline.page import offline_page
from tests.accounts.visits import as_guest
from tests.admin.people import signed_in

NAME, CONTACT = '<b>Ali & "Co"</b>', "ali@kahve.example"


@pytest.fixture
def named(settings):
    settings.BATAK_SITE_NAME, settings.BATAK_CONTACT = NAME, CONTACT


def test_every_kind_of_page_has_both_as_text(named, db, client):
    table = client.post("/play/", {"variant": "classic"}).url
    paths = ("/", "/ar/rules/", "/about/", "/privacy/", "/accounts/login/", "/nowhere/", table)
    errors = ("400", "403", "403_csrf", "413", "429", "500", "pages/outage")
    for html in (
        *(client.get(path).text for path in paths),
        *(render_to_string(f"{name}.html") for name in errors),
        signed_in("boss", is_superuser=True).get("/admin/").text,
        offline_page("tr"),
    ):
        assert escape(NAME) in html.partition("<title>")[2].partition("</title>")[0]
        assert f'href="mailto:{CONTACT}"' in html
        assert NAME not in html
    assert f'og:site_name" content="{escape(NAME)}"' in client.get(table).text
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    assert manifest["description"].endswith(CONTACT)


def test_the_ban_page_names_the_contact_only_if_there_is_one(db, client, settings):
    services.ban(as_guest(client))
    assert "To reach" not in client.get("/").text
    assert "has given no address" in client.get("/about/").text
    settings.BATAK_CONTACT = CONTACT
    assert CONTACT in client.get("/").text.partition("data-banned")[2].partition("</section>")[0]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", [NAME, "مقهى الحارة", "Çınaraltı, Kahve; " * 3 + "Evi"])
def test_mail_has_both(member, settings, mailoutbox, name):
    settings.BATAK_SITE_NAME, settings.BATAK_CONTACT, settings.SENDS_MAIL = name, CONTACT, True
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender("kahve.example", name)
    Client().post("/accounts/password/reset/", {"email": "isik@example.org"})
    outbox.waiting.join()
    mail = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    [sender] = mail["From"].addresses
    assert sender.addr_spec == "batak@kahve.example"
    assert sender.display_name.replace(" ", "") == name.replace(" ", "")
    assert mail["Subject"].strip() == f"Reset your {name} password"
    assert mail.get_content().endswith(f"{name}\nTo reach whoever runs this site: {CONTACT}")


@pytest.mark.parametrize(
    ("value", "address"),
    [
        (" MAILTO:ali@kahve.example ", "mailto:ali@kahve.example"),
        ("a?b@kahve.example", "mailto:a%3Fb@kahve.example"),
        ('https://kahve.example/?a=1&b="', "https://kahve.example/?a=1&amp;b=&quot;"),
        ("javascript:alert(1)", ""),
        ("Ask <Ali> or @veli", ""),
    ],
)
def test_a_contact_is_the_right_kind_of_link(monkeypatch, settings, value, address):
    monkeypatch.setenv("BATAK_CONTACT", value)
    settings.BATAK_CONTACT = environment.contact()
    assert contact_link().partition('<a href="')[2].partition('"')[0] == address
    assert f">{escape(settings.BATAK_CONTACT)}</bdi>" in contact_link()


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("Ali\r\nBcc: x@example.org", "one line"),
        ("Ali\u2028Veli", "one line"),
        ("Kahve\udcff", "UTF-8"),
        ("a" * 201, "at most 200 characters, and has 201"),
        ("https://", "whole web address"),
        ("https://kahve.example or ask Ali", "whole web address"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(monkeypatch, value, cause):
    monkeypatch.setenv("BATAK_CONTACT", value)
    with pytest.raises(ImproperlyConfigured, match=f"BATAK_CONTACT .*{cause}"):
        environment.contact()
