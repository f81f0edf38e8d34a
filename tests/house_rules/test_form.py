import re
from html import unescape
from random import Random

import pytest
from django.test import Client

from tables.board.rule_words import RULE_WORDS, statement
from tables.models import Table
from tables.rules.house_rules import changed, choices, options_of
from tables.rules.ruleset import ESLI, RULESETS
from tables.store import live
from tests.pages.test_pages import opened
from tests.rules.house_rules import random_rules

pytestmark = pytest.mark.django_db

each_route = pytest.mark.parametrize("path", ["/play/", "/new/"])


def filled_in(page):
    """What a browser with no scripts would send from this page."""
    inputs = [
        dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag))
        for tag in re.findall("<input ([^>]*)>", page)
    ]
    return {
        each["name"]: unescape(each["value"])
        for each in inputs
        if each.get("type") != "radio" or "checked" in each
    }


def options(table):
    return options_of(table.ruleset, table.length)


def test_every_value_of_every_rule_has_words_of_its_own():
    for game in RULESETS.values():
        for name, values in choices(game).items():
            assert len({statement(name, value) for value in values}) == len(values)
    assert RULE_WORDS.keys() == {name for game in RULESETS.values() for name in choices(game)}


@each_route
@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_any_options_of_a_record_open_that_table_and_are_offered_again(client, path, game):
    rng = Random(f"{path}{game.key}")
    for _ in range(3):
        ruleset, length = random_rules(game, rng)
        sent = {name: str(value).lower() for name, value in options_of(ruleset, length).items()}
        tables = [opened(client, path, variant=game.key, **sent)]
        for page in ("/", "/new/"):
            again = filled_in(client.get(page).text) | {"variant": game.key}
            tables.append(opened(client, path, **again))
        assert [(table.ruleset, table.length) for table in tables] == [(ruleset, length)] * 3


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ({"target": "101", "deals": "3"}, {"deals": 3}),
        ({"target": "51", "deals": "8"}, {"deals": 8}),
        ({"target": "101", "deals": ""}, {"deals": 8}),
        ({"variant": "classic", "target": "51", "deals": "8"}, {"target": 51}),
        ({"target": "101"}, {"target": 101}),
        ({"target": "51", "deals": ""}, {"target": 51}),
        ({"ends": "target", "target": "101", "deals": "8"}, {"target": 101}),
        ({"variant": "classic", "deals": "2"}, {"deals": 2}),
        ({"variant": "gommeli"}, {"deals": 9}),
        ({"min_bid": " ٤ ", "scoring": "Tricks"}, {"deals": 8, "min_bid": 4, "scoring": "tricks"}),
        ({"min_bid": "", "open_hand": " ", "esli-min_bid": "nonsense"}, {"deals": 8}),
        ({"ihaleli-ends": "deals", "ihaleli-deals": "8", "target": "51"}, {"target": 51}),
    ],
)
def test_what_a_request_means(client, sent, expected):
    assert options(opened(client, "/new/", **sent)) == expected


@each_route
@pytest.mark.parametrize(
    ("sent", "relaxed", "clock"),
    [
        ({"relaxed": "false"}, False, None),
        ({"relaxed": "on"}, True, None),
        ({"clock": "120"}, True, None),
        ({"clock": "٤٠"}, False, 40),
    ],
)
def test_the_clock(client, path, sent, relaxed, clock):
    table = opened(client, path, **sent)
    assert (table.relaxed, table.clock) == (relaxed, clock)


@each_route
@pytest.mark.parametrize(
    ("sent", "reason", "behind_more_rules"),
    [
        ({"min_bid": "5"}, "“Lowest bid” must be one of these: 7 / 8.", True),
        ({"scoring": "<b>" * 999}, "must be one of these: Tens / Tricks.", True),
        ({"over_limit": "2"}, "Eşli Batak has no rule “Extra tricks that fail a bid”.", True),
        ({"target": "1002"}, "from 1 to 1001", False),
        ({"clock": "5"}, "16 / 40 / 120", False),
        ({"ends": "never"}, "Choose a number of deals or the points to win.", False),
    ],
)
def test_a_bad_value_gets_its_reason_and_nothing_is_lost(
    client, path, sent, reason, behind_more_rules
):
    good = {"variant": "esli", "open_hand": "false", "level": "easy", "gommeli-min_bid": "6"}
    page = client.post(path, good | sent).text
    assert page.count(reason) == 1
    assert ("data-more-rules open" in page) == behind_more_rules
    assert f'action="{path}"' in page
    assert not Table.objects.exists()
    kept = filled_in(page)
    assert (kept["level"], kept["gommeli-min_bid"]) == ("easy", "6")
    table = opened(client, path, **kept | {"esli-target": "41"})
    assert changed(table.ruleset) == {"open_hand": False}


def test_a_reason_is_translated(client):
    sent = {"variant": "esli", "min_bid": "5"}
    page = client.post("/new/", sent, headers={"accept-language": "tr"}).text
    assert "“En düşük ihale” şunlardan biri olmalı: 7 / 8." in page


def test_the_home_page_says_which_games_start_with_remembered_rules(client):
    opened(client, "/new/", variant="esli", deals="3", open_hand="false", clock="40")
    # A request that names no option gets the usual ones, and forgets nothing.
    assert opened(client, variant="esli").ruleset == ESLI
    home = client.get("/").text
    assert home.count("Your rules") == 1
    assert "3 deals · 40 s a move · No open hand" in home
    assert options(opened(client, **filled_in(home))) == {"deals": 8}
    assert opened(client, variant="esli", **filled_in(home)).clock == 40
    assert "Your rules" not in Client().get("/").text


def test_the_way_back_to_the_usual_needs_no_script(client):
    opened(client, variant="kozmaca", over_limit="0", target="51")
    [link] = re.findall(r'<noscript><a [^>]*href="([^"]*)"', client.get("/new/?listed=true").text)
    table = opened(client, "/new/", **filled_in(client.get(unescape(link)).text))
    assert (table.ruleset, table.kind) == (RULESETS["kozmaca"], "listed")
    assert "Your rules" not in client.get("/").text


def test_quick_play_has_the_usual_rules_whatever_is_sent_or_remembered(client):
    opened(client, variant="esli", open_hand="false")
    client.post("/quick/", {"variant": "esli", "open_hand": "false", "deals": "1", "clock": "40"})
    client.post("/quick/now/")
    table = live.load(Table.objects.get(kind="quick").pk)
    assert (table.ruleset, table.length, table.clock) == (ESLI, 8, None)
