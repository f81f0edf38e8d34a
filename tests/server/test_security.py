import asyncio

import pytest
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.testing import WebsocketCommunicator
from django.test import Client

from batak_site.server.security import SameOriginSockets

pytestmark = pytest.mark.django_db


def is_let_in(origin, host="192.168.1.7:8000"):
    headers = [(b"host", host.encode())] + ([(b"origin", origin.encode())] if origin else [])

    async def connect():
        application = SameOriginSockets(AsyncWebsocketConsumer.as_asgi())
        socket = WebsocketCommunicator(application, "/", headers)
        accepted, _ = await socket.connect(timeout=20)
        await socket.disconnect(timeout=20)
        return accepted

    return asyncio.run(connect())


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("http://192.168.1.7:8000", True),
        ("https://192.168.1.7:8000", False),
        ("http://192.168.1.7:8001", False),
        ("http://192.168.1.7", False),
        ("http://elsewhere.example:8000", False),
        ("http://[", False),
        ("null", False),
        (None, False),
    ],
)
def test_a_socket_must_come_from_the_host_it_was_sent_to(origin, expected):
    assert is_let_in(origin) is expected


def test_with_a_public_address_only_that_origin_opens_a_socket(settings):
    settings.BATAK_URL = "https://batak.example"
    assert is_let_in("https://batak.example")
    assert not is_let_in("http://batak.example", host="batak.example")
    assert not is_let_in("http://192.168.1.7:8000")


def policy(response):
    directives = map(str.split, response["Content-Security-Policy"].split(";"))
    return {name: set(sources) for name, *sources in directives}


@pytest.mark.parametrize("path", ["/", "/accounts/name/", "/no-such-page/"])
def test_pages_allow_only_their_own_origin_and_its_socket(client, path):
    assert policy(client.get(path, headers={"host": "kitchen.local:8000"})) == {
        "default-src": {"'self'"},
        "connect-src": {"'self'", "ws://kitchen.local:8000"},
        "img-src": {"'self'", "data:"},
        "object-src": {"'none'"},
        "base-uri": {"'none'"},
        "form-action": {"'self'"},
        "frame-ancestors": {"'none'"},
    }


def test_behind_https_the_policy_names_the_secure_socket(client, settings):
    settings.BATAK_URL = "https://batak.example"
    assert policy(client.get("/"))["connect-src"] == {"'self'", "wss://batak.example"}


def test_a_malformed_host_is_refused_and_kept_out_of_the_policy(client):
    response = client.get("/", headers={"host": "a; script-src *"})
    assert response.status_code == 400
    assert policy(response)["connect-src"] == {"'self'"}


@pytest.mark.parametrize("path", ["/play/", "/language/", "/accounts/name/"])
def test_a_form_without_its_csrf_token_is_refused(path):
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
