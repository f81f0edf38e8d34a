"""PostgreSQL raises on a NUL byte in any text, so none may reach a query."""

import pytest
from django.contrib import admin
from django.db import connection
from django.urls import reverse

from tests.admin.people import signed_in

pytestmark = pytest.mark.django_db

NUL = "abcd\0efgh"
PAGES = ["/", "/history/", "/leaderboard/", "/new/", "/play/", "/quick/", "/accounts/name/"]
PAGES += ["/accounts/email/", "/accounts/signup/", "/accounts/login/", "/admin/login/"]
FIELDS = ["name", "username", "login", "email", "password", "variant", "next", "q", "language"]


@pytest.fixture(autouse=True)
def _as_strict_as_postgresql():
    def check(execute, sql, parameters, many, context):
        assert not any("\0" in each for each in parameters or () if isinstance(each, str)), sql
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(check):
        yield


@pytest.mark.parametrize("path", PAGES)
def test_a_nul_byte_in_a_form_or_an_address_fails_no_page(client, path):
    fields = dict.fromkeys(FIELDS, NUL)
    for visitor in (client, signed_in("boss", is_superuser=True)):
        assert visitor.get(path, fields).status_code < 500
        assert visitor.post(path, fields).status_code < 500


def test_a_nul_byte_in_the_session_cookie_is_no_session(client):
    assert client.get("/", headers={"Cookie": r'sessionid="abcd\000efgh"'}).status_code == 200


def test_a_nul_byte_fails_no_list_in_the_admin():
    boss = signed_in("boss", is_superuser=True)
    for model in admin.site._registry:
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert boss.get(f"{path}%00/change/").status_code < 500
        for name in ("q", *(field.name for field in model._meta.fields)):
            assert boss.get(path, {name: NUL}).status_code < 500
