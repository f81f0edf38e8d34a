import re
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import count, product

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from tables.history.queries import PAGE_SIZE
from tables.models import Seat, Table
from tests.scale.visitors import client_of, new_member
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
_numbers = count()


def finished(*players, kind="quick", variant="ihaleli", rated=False, minute=0):
    """The players finish in the order given, and bots after them."""
    when = NOON + timedelta(minutes=minute)
    options = {"kind": kind, "variant": variant, "rated": rated, "length": 1, "stage": "over"}
    table = Table.objects.create(code=f"m{next(_numbers)}", finished_at=when, **options)
    Seat.objects.bulk_create(
        Seat(
            table=table,
            number=number,
            player=player,
            bot="" if player else "steady",
            finished_at=when,
            place=number + 1,
            total=50 - 40 * number,
        )
        for number, player in enumerate([*players, None, None, None][:4])
    )
    return table.code


def listed(response):
    return re.findall(r'data-match="(\w+)"', response.text)


def link(response, rel):
    found = re.search(rf'rel="{rel}" href="([^"]+)"', response.text)
    return found and unescape(found[1])


def test_a_visitor_with_no_matches_is_invited_to_play_and_no_player_is_made(client):
    assert "You have not finished a match yet" in client.get("/history/").text
    assert not Player.objects.exists()


def test_a_guests_match_is_one_to_return_to_and_then_one_in_the_list():
    [guest] = new_players(1)
    table, client = started([guest]), client_of(guest)
    page = client.get("/history/")
    assert (listed(page), f'href="/t/{table.code}/"' in page.text) == ([], True)
    played(table)
    page = client.get("/history/")
    assert (listed(page), "data-resume" in page.text) == ([table.code], False)


def test_paging_meets_each_match_once_in_both_directions_despite_ties_and_new_matches():
    me = new_member("Me")
    codes = [finished(me, minute=number // 7) for number in range(2 * PAGE_SIZE + 5)]
    client = client_of(me)
    pages = [client.get("/history/")]
    assert link(pages[0], "prev") is None
    newest = finished(me, minute=999)
    while older := link(pages[-1], "next"):
        pages.append(client.get(older))
    seen = [code for page in pages for code in listed(page)]
    assert sorted(seen) == sorted(codes)
    assert [codes.index(code) // 7 for code in seen] == [n // 7 for n in range(len(codes))][::-1]
    page = pages[-1]
    for expected in [listed(pages[1]), listed(pages[0]), [newest]]:
        page = client.get(link(page, "prev"))
        assert listed(page) == expected
    assert link(page, "prev") is None


def test_filters_combine_in_any_letter_case():
    me, rival = new_member("Me"), new_member("Rival")
    matches = {
        (game, rated, result): finished(
            *((me, rival) if result == "won" else (rival, me)), variant=game, rated=rated == "yes"
        )
        for game, rated, result in product(("classic", "ihaleli"), ("yes", "no"), ("won", "lost"))
    }
    client = client_of(me)
    for asked in product(("", "classic", "ihaleli"), ("", "yes", "no"), ("", "won", "lost")):
        query = dict(zip(("variant", "rated", "result"), map(str.upper, asked), strict=True))
        expected = {code for traits, code in matches.items() if set(asked) <= {"", *traits}}
        assert set(listed(client.get("/history/", query))) == expected


def test_the_next_page_keeps_the_player_and_the_filters(client):
    them = new_member("Them")
    wanted = [finished(them, variant="classic", minute=n) for n in range(1, PAGE_SIZE + 2)]
    finished(them)
    first = client.get("/history/", {"player": them.pk, "variant": "classic"})
    assert listed(client.get(link(first, "next"))) == wanted[:1]


def test_private_and_bot_tables_are_listed_only_to_those_who_played():
    them, friend, stranger = map(new_member, ("Them", "Friend", "Stranger"))
    public = {finished(them, kind="quick"), finished(them, kind="listed")}
    shared, solo = finished(them, friend, kind="private"), finished(them, kind="solo")
    running = started([them])
    for client, expected in [
        (Client(), public),
        (client_of(stranger), public),
        (client_of(friend), {*public, shared}),
        (client_of(them), {*public, shared, solo}),
    ]:
        page = client.get("/history/", {"player": them.pk})
        assert set(listed(page)) == expected
        assert (running.code in page.text) == (solo in expected)


def test_a_guests_history_is_theirs_alone(client):
    [guest] = new_players(1)
    code = finished(guest)
    assert client.get("/history/", {"player": guest.pk}).status_code == 404
    assert listed(client_of(guest).get("/history/", {"player": guest.pk})) == [code]


@pytest.mark.parametrize(
    "player", ["x", "0", "-1", "9" * 5000, "\0", "1.5"], ids=lambda t: repr(t[:5])
)
def test_an_unknown_player_is_not_found(client, player):
    new_member("Someone")
    assert client.get("/history/", {"player": player}).status_code == 404


@pytest.mark.parametrize("name", ["variant", "rated", "result", "before", "after"])
def test_an_unknown_value_is_named_and_ignored(name):
    me = new_member("Me")
    code = finished(me)
    page = client_of(me).get("/history/", {name: "\0<b>"})
    assert f"unknown value for “{name}”" in page.text
    assert listed(page) == [code]


def test_a_bookmark_past_either_end_leads_back():
    me = new_member("Me")
    finished(me)
    for query in ({"before": "0-0"}, {"after": f"{'9' * 40}-{'9' * 40}"}):
        assert "Show the latest" in client_of(me).get("/history/", query).text


def test_names_stay_text_and_a_deleted_player_is_anonymous():
    me, gone, odd = new_member("Me"), *new_players(2)
    Player.objects.filter(pk=odd.pk).update(name="<i>{x}")
    finished(me, gone, odd)
    gone.delete()
    text = client_of(me).get("/history/").text
    assert "<bdi>Anonymous</bdi>" in text
    assert "<bdi>&lt;i&gt;{x}</bdi>" in text


@pytest.mark.parametrize("own", [True, False])
def test_a_full_page_makes_as_many_queries_as_a_page_of_one(own, django_assert_num_queries):
    me, them = new_member("Me"), new_member("Them")
    client, query = client_of(me), {} if own else {"player": them.pk}
    finished(me, them)
    client.get("/history/")
    with CaptureQueriesContext(connection) as few:
        client.get("/history/", query)
    expected = len(few)
    for _ in range(PAGE_SIZE + 1):
        finished(me, them, *new_players(2))
    with django_assert_num_queries(expected):
        assert len(listed(client.get("/history/", query))) == PAGE_SIZE
