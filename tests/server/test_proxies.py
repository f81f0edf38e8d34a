import asyncio
from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from batak_site.server import environment
from batak_site.server.proxies import TrustedProxies


@pytest.fixture
def seen():
    """The address and scheme that the site is given, behind proxies in 10.0.0.0/8."""
    scopes = []

    async def site(scope, receive, send):
        scopes.append(scope)

    proxies = TrustedProxies(site, [ip_network("10.0.0.0/8")])

    def ask(peer, *lines, proto=None, type="http"):
        headers = [(b"x-forwarded-for", line.encode("latin-1")) for line in lines]
        headers += [(b"x-forwarded-proto", proto.encode())] if proto else []
        scope = {"type": type, "client": peer and [peer, 1], "scheme": "own", "headers": headers}
        asyncio.run(proxies(scope, None, None))
        return scopes[-1]["client"][0], scopes[-1]["scheme"]

    return ask


@pytest.mark.parametrize(
    ("peer", "lines", "visitor"),
    [
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ("::ffff:10.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ("10.0.0.1", ["127.0.0.1, 192.0.2.1 ,10.0.0.2"], "192.0.2.1"),
        ("10.0.0.1", ["192.0.2.66", "192.0.2.1"], "192.0.2.1"),
        ("10.0.0.1", ["192.0.2.1:4711"], "192.0.2.1"),
        ("10.0.0.1", ["[2001:DB8::1]:4711"], "2001:db8::1"),
        ("10.0.0.1", ["2001:db8::1"], "2001:db8::1"),
        ("10.0.0.1", ["192.0.2.66, unknown"], "10.0.0.1"),
        ("10.0.0.1", ["\xff\x00,,"], "10.0.0.1"),
        ("192.0.2.1", ["10.0.0.1"], "192.0.2.1"),
        (None, [], "127.0.0.1"),
    ],
)
def test_the_visitor_is_the_first_stranger_from_the_right(seen, peer, lines, visitor):
    assert seen(peer, *lines)[0] == visitor


def test_only_a_trusted_proxy_can_say_that_the_visit_was_secure(seen):
    assert seen("10.0.0.1", proto="HTTPS")[1] == "https"
    assert seen("10.0.0.1", proto="https", type="websocket")[1] == "wss"
    assert seen("10.0.0.1", proto="https, http")[1] == "http"
    assert seen("10.0.0.1", proto="gopher")[1] == "own"
    assert seen("192.0.2.1", proto="https")[1] == "own"


def test_an_unnamed_proxy_earns_one_warning(seen, caplog):
    seen("10.0.0.1", "192.0.2.1")
    seen("192.0.2.1")
    assert not caplog.messages
    for _ in range(3):
        seen("127.0.0.1", "192.0.2.1")
    [warning] = caplog.messages
    assert "127.0.0.1" in warning
    assert "BATAK_TRUSTED_PROXIES" in warning


def test_the_setting_lists_addresses_and_networks(monkeypatch):
    monkeypatch.setenv("BATAK_TRUSTED_PROXIES", " 127.0.0.1, 10.1.2.3/8 ::1,")
    assert list(map(str, environment.trusted_proxies())) == [
        "127.0.0.1/32",
        "10.0.0.0/8",
        "::1/128",
    ]


@pytest.mark.parametrize("entry", ["nginx", "*", "10.0.0.0/33", "0.0.0.0/0", "::/0"])
def test_a_bad_entry_is_named(monkeypatch, entry):
    monkeypatch.setenv("BATAK_TRUSTED_PROXIES", f"127.0.0.1,{entry}")
    with pytest.raises(ImproperlyConfigured, match="BATAK_TRUSTED_PROXIES") as refusal:
        environment.trusted_proxies()
    assert entry in str(refusal.value)
