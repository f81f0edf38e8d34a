"""No header shapes a link, and none that Django cannot read reaches it."""

import re

import pytest

from tests.cluster.workers import wait_for_log
from tests.harness.client import Visitor
from tests.server.requests.wire import FORM, Tab, ask, handshake

FORGED = {
    "Daphne-Root-Path": "x:.other.invalid",
    "Daphne_Root_Path": "x:.other.invalid",
    "X-Forwarded-Host": "other.invalid",
    "X_Forwarded_Host": "other.invalid",
    "X-Forwarded-Prefix": "/other.invalid",
    "X-Script-Name": "/other.invalid",
    "Script-Name": "/other.invalid",
    "X-Original-URL": "/other.invalid",
    "Forwarded": "host=other.invalid;proto=https",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Port": "444",
}


def test_the_first_request_does_not_shape_what_is_kept_for_everyone(either):
    for path in ("/offline/", "/service-worker.js", "/manifest.webmanifest"):
        first = ask(either, "GET", path, FORGED | {"Host": "other.invalid"})
        assert first.status == 200
        assert "other.invalid" not in first.text + ask(either, "GET", path).text


def test_no_header_shapes_a_link_in_a_page_or_a_redirect(either):
    table = f"/t/{Visitor(either.url).open_table()}/"
    for path in ("/", table, "/rules", "/accounts/email/", "/admin/", "/nowhere/"):
        reply = ask(either, "GET", path, FORGED)
        assert "other.invalid" not in f"{reply.headers}{reply.text}", path
    assert f'value="{either.url}{table}?lang=en"' in ask(either, "GET", table, FORGED).text


def test_a_mailed_link_leads_to_the_site_whatever_was_sent(either):
    Visitor(either.url).sign_up("Lale", email="lale@mail.invalid")
    stranger = Tab(either)
    form = stranger.form("/accounts/password/reset/", email="lale@mail.invalid")
    headers = stranger.headers | FORGED | {"Host": "other.invalid"}
    assert ask(either, "POST", "/accounts/password/reset/", headers, form).status == 302
    wait_for_log(either, "/reset/key/")
    assert re.findall(r"(\S*)/accounts/password/reset/key/", either.log) == [either.url]


@pytest.mark.parametrize("name", ["Daphne-Root-Path", "Sec-WebSocket-Protocol"])
@pytest.mark.parametrize("value", ["/ws", "\xe9"])
def test_a_socket_ignores_what_daphne_would_act_on(either, name, value):
    assert ask(either, "GET", "/ws/lobby/", handshake(either) | {name: value}).status == 101


@pytest.mark.parametrize(
    "parameter", ["charset=ISO-8859-1", "charset*=bogus''x", "charset=hex", "a*=bogus''%41"]
)
def test_a_form_that_is_not_utf8_is_refused_in_the_readers_language(site, parameter):
    tab = Tab(site)
    form, logged = tab.form("/", variant="classic"), len(site.log)
    content_type = f"application/x-www-form-urlencoded; {parameter}"
    headers = tab.headers | {"Content-Type": content_type, "Accept-Language": "ar"}
    reply = ask(site, "POST", "/play/?a=b", headers, form)
    assert (reply.status, site.log[logged:]) == (400, "")
    assert '<html lang="ar"' in reply.text


def test_a_form_may_say_that_it_is_utf8(site):
    tab = Tab(site)
    form = tab.form("/", variant="classic")
    headers = tab.headers | {"Content-Type": 'application/x-www-form-urlencoded;charset="UTF-8"'}
    assert ask(site, "POST", "/play/", headers, form).getheader("Location").startswith("/t/")


def test_a_waiting_room_takes_the_longest_real_host_and_refuses_a_longer(site):
    table = f"/t/{Visitor(site.url).open_table()}/"
    hosts = {"a" * 253 + ":65535": 200, "a" * 3000: 400, "a:" + "1" * 3000: 400}
    assert {host: ask(site, "GET", table, {"Host": host}).status for host in hosts} == hosts


def test_a_path_that_would_lengthen_the_sites_name_is_refused(site):
    assert ask(site, "GET", ".other.invalid/").status == 400


def test_an_address_too_long_to_be_quoted_in_a_redirect_is_refused(site):
    logged = len(site.log)
    statuses = [ask(site, "GET", "/accounts/?" + "," * size).status for size in (4000, 6000)]
    assert (statuses, site.log[logged:]) == ([302, 400], "")


@pytest.mark.parametrize("path", ["/play/", "/nowhere/"])
def test_a_form_that_cannot_be_parsed_is_refused(site, path):
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Cookie": f"csrftoken={'a' * 32}"}
    form = b'--x\r\nContent-Disposition: form-data; name="a"; b*0=c; b*=d\r\n\r\ne\r\n--x--\r\n'
    assert ask(site, "POST", path, headers, form).status == 400
    assert ask(site, "POST", path, headers | FORM, b"a=b&" * 2000).status == 400
