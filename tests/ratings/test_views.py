import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from tables.models import Seat
from tables.ratings.graph import graph_of
from tables.ratings.queries.leaderboard import page_of, standing_of
from tables.rules.ruleset import CLASSIC, RULESETS
from tables.store import play
from tests.ratings.rated import member, quick_table, rated_at
from tests.store.rows import played

pytestmark = pytest.mark.django_db


def sign_in(client, player):
    client.force_login(player.user)
    return player


def queries_for(client, url):
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)


def test_the_leaderboard_holds_one_games_established_players_in_good_standing(client):
    for name, shown in (("third", 1400), ("first", 1600), ("<b>level", 1600)):
        rated_at(member(name), shown)
    rated_at(member("new"), 1900, provisional=True)
    rated_at(member("cheat", banned_at=timezone.now()), 1900)
    rated_at(member("other"), 1900, "ihaleli")
    page = client.get("/leaderboard/")
    ranks = [(entry.rank, entry.name) for entry in page.context["entries"]]
    assert ranks == [(1, "first"), (1, "<b>level"), (3, "third")]
    assert "&lt;b&gt;level" in page.text
    assert client.get("/leaderboard/?variant=IHALELI").context["entries"][0].name == "other"


def test_everyones_standing_names_their_rank_and_page():
    rng = Random(0)
    players = [rated_at(member(f"p{n}"), rng.randrange(1500, 1508)) for n in range(60)]
    pages = [page_of("classic", number) for number in (1, 2, 3)]
    assert [(len(entries), more) for entries, more in pages] == [(25, 1), (25, 1), (10, 0)]
    listed = {e.player_id: (e.rank, at) for at, (page, _) in enumerate(pages, 1) for e in page}
    assert listed == {player.pk: standing_of(player, "classic")[1:] for player in players}


def test_an_empty_board_tells_a_provisional_player_how_to_get_on_it(client):
    assert "Sign up to get a rating" in client.get("/leaderboard/").text
    sign_in(client, rated_at(member("new"), 1620, provisional=True))
    page = client.get("/leaderboard/").text
    for words in ("First place is still open", "1620?", "Play a rated match"):
        assert words in page


@pytest.mark.parametrize(
    "query", ["page=0", "page=2", "page=x", "page=%00", "page=" + "9" * 5000, "variant=%00"]
)
def test_a_page_or_game_that_does_not_exist_is_named(client, query):
    page = client.get(f"/leaderboard/?{query}", follow=True)
    assert re.search("no such page|no leaderboard for that game", page.text)


def test_a_profile_adds_up_the_matches_that_its_player_stayed_for(client):
    player = member("a")
    for _ in range(2):
        played(quick_table(player, ruleset=CLASSIC))
    played(play.leave(quick_table(player, ruleset=CLASSIC), player.pk))
    quick_table(player, ruleset=CLASSIC)
    seats = player.seats.exclude(finished_at=None).order_by("pk")
    seats.update(place=1, deals=4, tricks=13, bids=4, bids_made=3)
    Seat.objects.filter(pk=seats[0].pk).update(place=2, tricks=15)
    page = client.get(f"/players/{player.pk}/")
    for words in ("1 of 3", "6 of 8", ">3.5<", "<polyline", f"/history/?player={player.pk}"):
        assert words in page.text
    [classic] = page.context["games"]
    assert classic["path"].ratings == [1500, *(seat.rating_after for seat in seats)]
    assert classic["results"].average_place == 1.5
    assert [game["variant"] for game in page.context["untried"]] == [*RULESETS][1:]


@pytest.mark.parametrize(
    ("variant", "shown", "hidden"),
    [
        ("esli", ("both partners", "of 13 in a deal"), "Average place"),
        ("kozmaca", ("of 4 players", "of 13 in a deal"), "both partners"),
        ("gommeli", ("of 3 players", "of 16 in a deal"), "both partners"),
    ],
)
def test_each_game_has_its_own_figures_and_leaderboard(client, variant, shown, hidden):
    player = member("a")
    played(quick_table(player, ruleset=RULESETS[variant]))
    page = client.get(f"/players/{player.pk}/").text
    assert [words for words in (*shown, hidden) if words in page] == [*shown]
    player.ratings.update(provisional=False)
    listed = [
        key for key in RULESETS if client.get(f"/leaderboard/?variant={key}").context["entries"]
    ]
    assert listed == [variant]


def test_only_signed_up_players_have_profiles(client):
    for player_id in (Player.objects.create(name="Guest").pk, 0, "9" * 18, "9" * 40):
        assert client.get(f"/players/{player_id}/").status_code == 404


def test_more_players_and_matches_take_no_more_queries(client):
    player = sign_in(client, rated_at(member("a"), 1500))
    played(quick_table(player, ruleset=CLASSIC))
    urls = ("/leaderboard/", f"/players/{player.pk}/")
    few = [queries_for(client, url) for url in urls]
    for rival in [rated_at(member(f"p{n}"), 1480 + n) for n in range(30)][:3]:
        played(quick_table(player, rival, ruleset=CLASSIC))
    assert [queries_for(client, url) for url in urls] == few
    assert max(few) <= 12


def test_a_rated_table_says_so_and_warns_against_leaving(client):
    player = sign_in(client, rated_at(member("a"), 1642, "ihaleli"))
    for rated in (True, False):
        page = client.get(f"/t/{quick_table(player, rated=rated).code}/").text
        for words in ("tag rated", "you are rated as last", ">1642<"):
            assert (words in page) is rated


def test_a_graph_keeps_every_rating_inside_a_short_scale():
    rng = Random(0)
    for spread in (0, 1, 30, 400, 3000):
        ratings = [1500 + rng.randint(-spread, spread) for _ in range(20)]
        graph = graph_of(ratings)
        heights = [float(point.split(",")[1]) for point in graph.points.split()]
        assert 2 <= len(graph.scale) <= 5
        assert 0 <= heights[ratings.index(max(ratings))] == min(heights) <= max(heights) <= 100
