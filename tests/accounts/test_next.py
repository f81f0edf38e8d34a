"""No `next` breaks a page or leads off the site."""

import pytest
from django.test import Client

from accounts.models import User
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "asked",
    [
        *("//[", "http://[::1", "//a℀b/", "/\\[", "//elsewhere.example/", "/\n/elsewhere.example"),
        *("word", "account_reset_password_from_key", "/\0", "/" + "a" * 20_000),
    ],
    ids=lambda asked: ascii(asked[:24]),
)
def test_every_reader_of_next_survives_it(settings, asked):
    settings.SENDS_MAIL = True
    User.objects.create_superuser("Patron", password=PASSWORD)
    passwords = dict.fromkeys(("password", "oldpassword", "password1", "password2"), PASSWORD)
    browser = Client()
    for path, fields in [
        ("/accounts/signup/", {"username": "Deniz"}),
        ("/accounts/login/", {}),
        ("/accounts/password/change/", {}),
        ("/accounts/name/", {"name": "Nur"}),
        ("/language/", {"language": "tr"}),
        ("/accounts/logout/", {}),
        ("/accounts/login/", {"login": "Nur"}),
        ("/accounts/logout/", {}),
        ("/admin/login/", {"username": "Patron"}),
        ("/admin/logout/", {}),
    ]:
        assert browser.get(path, {"next": asked}).status_code in (200, 302, 405), path
        reply = browser.post(path, passwords | fields | {"next": asked})
        assert reply.status_code == 302 or path == "/admin/logout/", path
        assert "//" not in reply.get("Location", ""), path
    for path in ("/accounts/password/reset/", "/accounts/password/reset/key/1-a/"):
        assert browser.get(path, {"next": asked}).status_code == 200
