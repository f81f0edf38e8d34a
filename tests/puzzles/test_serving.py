"""Which puzzle comes next, and what a try does to the rating and the player's rows."""

import json
import re
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest
from django.utils import timezone

from accounts import merging
from accounts.models import Player
from accounts.services import delete_account, personal_data
from tables.puzzles.models import PuzzleTry
from tables.puzzles.queries.pack import pack
from tables.puzzles.queries.serving import matching, next_puzzle
from tables.puzzles.queries.standing import puzzle_standing
from tables.puzzles.rating import FIRST_RATING, rating_after
from tables.puzzles.services import keep_if_first
from tables.puzzles.shipped import shipped
from tables.puzzles.solutions import answers_in
from tables.rules.ruleset import RULESETS
from tables.store import pruning
from tests.ratings.rated import member
from tests.store.rows import new_players

pytestmark = pytest.mark.django_db


def served(response):
    return json.loads(re.search(r'id="served"[^>]*>(.*?)</script>', response.text)[1])


def right_cards(turn):
    return [card := answers_in(turn)[-1], *right_cards(turn[card][1])] if turn else []


def report(client, puzzle, cards, query=""):
    return client.post(f"/puzzles/{puzzle['id']}/try/{query}", {"cards": " ".join(cards)})


def test_looking_makes_no_guest_and_a_newcomers_first_puzzles_are_short(client):
    reply = served(client.get("/puzzles/"))
    assert (reply["puzzle"]["tricks"], Player.objects.count()) == (2, 0)
    ratings = [reply["rating"]]
    for _ in range(5):
        assert reply["puzzle"]["tricks"] <= 3
        reply = report(client, reply["puzzle"], right_cards(reply["puzzle"]["tree"])).json()
        assert reply["rating"] > ratings[-1]
        ratings.append(reply["rating"])
    assert puzzle_standing(Player.objects.get()) == (ratings[-1], 5, 5)
    assert served(client.get("/puzzles/"))["puzzle"] == reply["puzzle"]


@pytest.mark.parametrize("gives_up", [True, False])
def test_only_the_first_try_counts_however_often_it_is_posted(client, gives_up):
    puzzle = served(client.get("/puzzles/"))["puzzle"]
    cards = [] if gives_up else [puzzle["natural"].lower()]
    first = report(client, puzzle, cards).json()
    assert first["rating"] < FIRST_RATING
    assert report(client, puzzle, cards).json() == first
    assert report(client, puzzle, right_cards(puzzle["tree"])).json() == first
    assert not PuzzleTry.objects.get().solved
    assert served(client.get(f"/puzzles/{puzzle['id'].upper()}/"))["repeat"]


@pytest.mark.parametrize("cards", [["XX"], ["pass"], ["SA"] * 9, ["\0"]])
def test_cards_that_cannot_be_played_are_refused_and_make_nothing(client, cards):
    puzzle = next(each for each in shipped().values() if "SA" not in each.tree)._asdict()
    response = report(client, puzzle, cards)
    assert (response.status_code, Player.objects.count()) == (400, 0)
    assert "cannot be played" in response.json()["refusal"]


def test_an_unknown_puzzle_is_not_found(client):
    assert client.get("/puzzles/nothing/").status_code == 404
    assert client.post("/puzzles/nothing/try/").status_code == 404


def test_a_network_with_too_many_guests_is_told_so_and_plays_on(client, monkeypatch):
    monkeypatch.setattr("accounts.identity.address_may_create", lambda *_: False)
    puzzle = served(client.get("/puzzles/"))["puzzle"]
    reply = report(client, puzzle, []).json()
    assert "Too many new guests" in reply["refusal"]
    assert reply["puzzle"]["id"] != puzzle["id"]


def test_a_choice_of_game_and_idea_holds_for_the_next_puzzle_too(client):
    query = "?variant=+Ihaleli&idea=Ruff+high."
    first = served(client.get(f"/puzzles/{query}"))["puzzle"]
    for puzzle in (first, report(client, first, [], query).json()["puzzle"]):
        assert (puzzle["variant"], "ruff-high" in puzzle["ideas"]) == ("ihaleli", True)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("variant=bridge", "no such game"),
        ("idea=<b>", "no such idea"),
        ("variant=classic&idea=cross", "no puzzles with that idea"),
    ],
)
def test_a_choice_that_cannot_be_met_says_why_and_still_gives_a_puzzle(client, query, reason):
    response = client.get(f"/puzzles/?{query}")
    assert reason in response.text
    assert served(response)["puzzle"]["id"] in shipped()


def test_none_comes_again_until_all_are_tried_and_then_never_twice_running():
    among, tried = matching("", "duck"), []
    for _ in range(len(among) + 30):
        tried.append(next_puzzle(among, 900, tried).id)
    assert len(set(tried[: len(among)])) == len(among)
    assert all(this != last for last, this in pairwise(tried))


@pytest.mark.parametrize("strength", [500, 800, 1100])
def test_the_rating_finds_a_simulated_players_strength(strength):
    rng, tried, results = Random(strength), [], []
    for _ in range(60):
        puzzle = next_puzzle(matching("", ""), rating_after(results), tried)
        solved = rng.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400))
        tried.append(puzzle.id)
        results.append((puzzle.rating, solved))
    assert rating_after(results) == pytest.approx(strength, abs=130)


def test_signing_in_brings_a_guests_tries_and_the_accounts_own_stand():
    [guest], account = new_players(1), member("Nour")
    both, new, *_ = shipped().values()
    keep_if_first(account, both, solved=False)
    keep_if_first(guest, both, solved=True)
    keep_if_first(guest, new, solved=True)
    merging.merge(guest, account)
    tries = [(each["puzzle"], each["solved"]) for each in personal_data(account)["puzzles"]]
    assert tries == [(both.id, False), (new.id, True)]
    delete_account(account)
    assert not PuzzleTry.objects.exists()


def test_an_idle_guest_is_kept_only_if_they_have_solved_one():
    solver, other = new_players(2)
    for player in (solver, other):
        keep_if_first(player, next(iter(shipped().values())), solved=player is solver)
    Player.objects.update(last_seen_at=timezone.now() - timedelta(days=40))
    list(pruning.batches())
    assert list(Player.objects.all()) == [solver]


def test_the_pack_has_every_game_from_easy_to_hard():
    puzzles = json.loads(pack())
    assert len({puzzle["id"] for puzzle in puzzles}) == 100
    assert {puzzle["variant"] for puzzle in puzzles} == set(RULESETS)
    assert puzzles == sorted(puzzles, key=lambda puzzle: puzzle["rating"])
