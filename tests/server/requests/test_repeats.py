"""Doing a form twice is doing it once, wherever the second tap falls."""

import time
from itertools import count

import pytest

from tests.harness.client import Visitor
from tests.server.requests.wire import Tab, reply_on

_names = (f"Twice{number}" for number in count())


def rows(server, table):
    return server.sql(f"SELECT COUNT(*) FROM {table}")[0][0]


def both_at_once(tab, path, form):
    with tab.tap(path, form), tab.tap(path, form) as second:
        return tab.taken(reply_on(second))


def first_abandoned(tab, path, form):
    tab.tap(path, form).close()
    return tab.taken(tab.send(path, form))


def first_reply_lost(tab, path, form):
    tab.send(path, form)
    return tab.taken(tab.send(path, form))


def next_page_slow(tab, path, form):
    tab.get(tab.submit(path, form))
    return tab.taken(tab.send(path, form))


double_taps = pytest.mark.parametrize(
    "twice", [both_at_once, first_abandoned, first_reply_lost, next_page_slow]
)


@double_taps
@pytest.mark.parametrize("path", ["/play/", "/new/"])
def test_a_newcomer_becomes_one_guest_at_one_table(site, twice, path):
    tab, before = Tab(site), [rows(site, "tables_table"), rows(site, "accounts_player")]
    table = twice(tab, path, tab.form("/", variant="classic")).getheader("Location")
    assert f'href="{table}"' in tab.get("/").text
    assert [rows(site, "tables_table") - 1, rows(site, "accounts_player") - 1] == before


@double_taps
def test_a_guest_signs_up_once_keeps_their_table_and_deletes_the_account_once(site, twice):
    tab, name = Tab(site), next(_names)
    table = tab.submit("/new/", tab.form("/", variant="classic"))
    assert twice(tab, "/accounts/signup/", tab.sign_up_form(name)).getheader("Location") == "/"
    home = tab.get("/").text
    assert f"data-account><bdi>{name}<" in home
    assert f'href="{table}"' in home

    form = tab.form("/accounts/delete/", password="thirteen tricks")
    assert twice(tab, "/accounts/delete/", form).getheader("Location") == "/"
    assert "has been deleted" in tab.get("/").text


def test_the_same_form_is_meant_again_after_another(site):
    tab = Tab(site)
    play, plain = tab.form("/", variant="classic"), tab.form("/")
    first = tab.submit("/play/", play)
    tab.submit(f"{first}leave/", plain)
    assert tab.submit("/play/", play) != first

    table = f"/t/{Visitor(site.url).open_table()}/"
    for action in ("sit", "leave", "sit"):
        tab.submit(f"{table}{action}/", plain)
        assert (f'href="{table}"' in tab.get("/").text) == (action == "sit")


def test_a_new_page_or_a_scripts_next_post_is_meant(site):
    tab, script = Tab(site), Visitor(site.url)
    assert len({tab.submit("/play/", tab.form("/", variant="classic")) for _ in range(2)}) == 2
    assert script.play_bots() != script.play_bots()


def test_another_browser_with_the_same_form_gets_nothing_of_the_reply(site):
    tab, stranger = Tab(site), Tab(site)
    form = tab.sign_up_form(next(_names))
    tab.submit("/accounts/signup/", form)
    for _ in ("with no cookie", "with its own"):
        assert stranger.taken(stranger.send("/accounts/signup/", form)).status == 403
        stranger.get("/")
    assert "sessionid" not in stranger.cookies


def test_a_refused_form_is_tried_afresh(site):
    owner, tab, name = Tab(site), Tab(site), next(_names)
    form = tab.form("/accounts/login/", login=name, password="thirteen tricks")
    assert tab.send("/accounts/login/", form).status == 200
    owner.submit("/accounts/signup/", owner.sign_up_form(name))
    assert tab.submit("/accounts/login/", form) == "/"


@pytest.mark.slow
def test_a_form_is_forgotten_after_a_while(site):
    tab = Tab(site)
    form = tab.form("/", variant="classic")
    first = tab.submit("/play/", form)
    time.sleep(16)
    assert tab.submit("/play/", form) != first
