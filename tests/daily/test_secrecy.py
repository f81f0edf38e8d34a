"""Until the day ends, only those who have finished learn anything of its cards."""

import re

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import get_resolver, reverse

from tables.daily import days
from tables.daily.models import DailyDeals
from tables.models import PlayedDeal, Table
from tables.rules.notation import write_hand
from tables.store import play
from tables.store.records import record_of
from tests.admin.people import MATCHES, TABLES, signed_in
from tests.daily.tries import begun, finished, rows_in
from tests.scale.visitors import client_of, new_member
from tests.store.rows import played

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("calendar")]

# How a table, a replay, a review or a score sheet shows what happened.
PLAY = re.compile(r'data-(?:bid|tricks|plays|seed)=\\?"|"hands"|"frames"|id="table"')


def routes(patterns):
    for each in patterns:
        if not hasattr(each, "url_patterns"):
            yield each.name
        elif each.namespace != "admin":
            yield from routes(each.url_patterns)


def paths_about(table, player):
    """Every route that names a table or a player, and the lists that could show either."""
    arguments = {"code": table.code, "player_id": player.pk, "seat": 0}
    for name in routes(get_resolver().url_patterns):
        [(_, needed), *_] = get_resolver().reverse_dict[name][0]
        if needed and {*needed} <= {*arguments}:
            yield reverse(name, kwargs={each: arguments[each] for each in needed})
    yield f"/m/{table.code}/replay/?format=json&deal=1"
    yield from ("/", "/accounts/data.json", f"/history/?player={player.pk}", "/history/")
    yield from (f"{path}?table={table.code}" for path in ("/daily/", "/r/new/"))


def spoilers(client, table, player):
    """The paths at which this visitor is shown some of the table's play or its secrets."""
    seed, deal = table.cards.seed, table.cards.deal(table.ruleset, 1)
    found = set()
    for path in paths_about(table, player):
        cache.clear()
        for ask in (client.get, client.post):
            response = ask(path, follow=True)
            assert response.status_code < 500
            secrets = (seed, *map(write_hand, deal.hands))
            if PLAY.search(response.text) or any(each in response.text for each in secrets):
                found.add(path.replace(table.code, "code"))
    return found


@pytest.fixture
def owner():
    return new_member("Işık")


@pytest.mark.parametrize(
    "visitor",
    ["trying", *(pytest.param(each, marks=pytest.mark.slow) for each in ("new", "admin"))],
)
def test_no_route_shows_a_running_or_finished_try_to_someone_who_has_not_finished(owner, visitor):
    other = new_member("Deniz")
    client = {"new": Client, "admin": lambda: signed_in("boss", is_superuser=True)}.get(
        visitor, lambda: client_of(other)
    )()
    finished(other, "classic")
    finished(other, day=days.today() - days.DAY)
    begun(other)
    table = played(begun(owner), until=lambda table: table.match.deal_number == 2)
    assert spoilers(client, table, owner) == set()
    assert spoilers(client, played(table), owner) == set()
    assert "data-sealed" in client.get(f"/m/{table.code}/", follow=True).text


@pytest.mark.parametrize("reason", ["finished", "own", "midnight"])
def test_everything_opens_to_those_who_have_finished_and_at_midnight(owner, calendar, reason):
    table, other = finished(owner), new_member("Deniz")
    if reason == "finished":
        finished(other)
    calendar.advance(hours=12 * (reason == "midnight"))
    client = {"finished": client_of(other), "own": client_of(owner), "midnight": Client()}[reason]
    assert spoilers(client, table, owner) >= {
        *("/t/code/", "/t/code/record.json", "/m/code/", "/m/code/replay/"),
        "/m/code/replay/?format=json&deal=1",
    }


def test_a_player_cannot_read_ahead_in_their_own_try(owner):
    table, client = begun(owner), client_of(owner)
    assert table.cards.seed not in client.get(f"/t/{table.code}/").text
    play.leave(table, owner.pk)
    for path in paths_about(table, owner):
        assert table.cards.seed not in client.get(path, follow=True).text


def test_the_page_gives_only_totals_until_the_visitor_has_finished(owner):
    table, other = finished(owner), new_member("Deniz")
    DailyDeals.objects.update(bot_scores={"steady": [701, 702, 703]})
    begun(other)
    page = client_of(other).get("/daily/").text
    assert rows_in(page, "day-board") == [f"1 Işık {table.match.totals[0]}"]
    assert table.code not in page and 'id="comparison"' not in page and ">701<" not in page
    finished(other)
    page = client_of(other).get("/daily/").text
    assert table.code in page and ">701<" in page


def test_the_admin_shows_neither_the_seed_nor_a_move(owner):
    tables, boss = (finished(owner), begun(owner, "esli")), signed_in("boss", is_superuser=True)
    moves = PlayedDeal.objects.first().moves
    for table, path in zip(tables, (MATCHES, TABLES), strict=True):
        for page in (boss.get(path), boss.get(f"{path}{table.id}/change/")):
            assert "Daily deals" in page.text
            assert table.cards.seed not in page.text and moves not in page.text


def test_a_seed_is_drawn_and_not_derived(owner):
    """Nothing that exists today says what another draw will give."""
    first = record_of(finished(owner)).shuffle.seed
    Table.objects.all().delete()
    DailyDeals.objects.all().delete()
    assert begun(owner).cards.seed != first
