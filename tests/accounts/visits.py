"""What a visitor does on the account pages, through Django's test client."""

from accounts.identity import player_for_session
from tests.harness.client import PASSWORD


def sign_up(client, name, password=PASSWORD, **fields):
    fields = {"username": name, "password1": password, "password2": password, **fields}
    return client.post("/accounts/signup/", fields)


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": name, "password": password}, **options)


def as_guest(client, name="Misafir"):
    client.post("/accounts/name/", {"name": name})
    return playing_as(client)


def playing_as(client):
    cookie = client.cookies.get("sessionid")
    return player_for_session(cookie and cookie.value)


def refusals(response):
    errors = response.context["form"].errors.as_data()
    return [error.code for each in errors.values() for error in each]
