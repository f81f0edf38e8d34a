"""The examples on the rules page agree with the engine, in every language."""

import math
import re

import pytest
from django.conf import settings
from django.utils.html import strip_tags

from tables.rules.house_rules import choices
from tables.rules.notation import write_hand
from tables.rules.ruleset import RULESETS
from tables.rules.scoring import score
from tables.rules.tricks import Trick
from tests.rules.positions import facing


@pytest.fixture(params=list(dict(settings.LANGUAGES)))
def page(request, client, db):
    response = client.get("/rules/", headers={"Accept-Language": request.param})
    assert response.headers["Content-Language"] == request.param
    return response.text


def inside(tag, html, opening=""):
    return re.findall(rf"<{tag}\b[^>]*{opening}[^>]*>(.*?)</{tag}>", html, re.DOTALL)


def section(page, anchor):
    [html] = inside("section", page, f'id="{anchor}"')
    return html


def cards(html):
    return re.findall(r'data-card="(..)"', html)


def marked(html):
    return cards("".join(inside("mark", html)))


def worked_out(working):
    terms = working.split("+")
    return sum(math.prod(int(factor) for factor in term.split("×")) for term in terms)


def test_the_contents_lead_to_every_section(page):
    games = ["ihaleli", "classic"] if '<html lang="tr"' in page else ["classic", "ihaleli"]
    games += ["esli", "kozmaca", "gommeli"]
    anchors = ["basics", *games, "house-rules", "clock", "shuffle", "tips", "questions"]
    [contents] = inside("nav", page, "rules-contents")
    assert re.findall(r'href="#([\w-]+)"', contents) == anchors
    assert all(inside("h2", section(page, anchor)) for anchor in anchors)


@pytest.mark.parametrize("game", RULESETS)
def test_the_worked_scores_are_the_engines(page, game):
    deals = inside("tbody", section(page, game).replace("−", "-"))
    assert deals
    for deal in deals:
        rows = [[strip_tags(cell) for cell in inside("td", row)] for row in inside("tr", deal)]
        bids = [int(row[0]) if row[0].isdigit() else None for row in rows]
        contract = max(filter(None, bids))
        assert sum(int(row[1]) for row in rows) == RULESETS[game].hand_size
        assert len(rows) == len(RULESETS[game].sides)
        for bid, (_, tricks, working, points) in zip(bids, rows, strict=True):
            expected = score(RULESETS[game], bid, int(tricks), contract)
            assert worked_out(working) == int(points) == expected


@pytest.mark.parametrize("game", ["ihaleli", "esli", "kozmaca"])
def test_the_outlined_cards_are_the_legal_ones(page, game):
    examples = inside("figure", section(page, game))
    assert examples
    for example in examples:
        table, hand = inside("div", example)
        deal = facing(RULESETS[game], " ".join(cards(table)), write_hand(cards(hand)))
        assert set(marked(hand)) == set(deal.legal())


def test_the_outlined_card_of_the_example_trick_wins_it(page):
    [example] = inside("figure", section(page, "basics"))
    assert marked(example) == [Trick(0, tuple(cards(example))).best_card("S")]


def test_every_example_marks_its_led_card_and_runs_the_way_that_the_page_is_read(page):
    [burying] = inside("figure", page, "burying-example")
    for example in set(inside("figure", page)) - {burying}:
        [opening] = re.findall(r"<ol[^>]*>", example)
        assert "dir=" not in opening
        led, *rest = inside("li", example)
        assert re.search(r"data-led>\w", led)
        numbers = [strip_tags(each).split()[-1] for each in rest]
        assert numbers == ["2", "3", "4"][: len(rest)]


def test_the_example_buries_as_many_cards_as_the_kitty_brings(page):
    held, kitty = inside("div", section(page, "gommeli").split("rules-burying")[1])
    assert len(marked(held)) == len(cards(kitty)) == RULESETS["gommeli"].kitty_size
    assert not [card for card in {*cards(held), *cards(kitty)} - {*marked(held)} if card[0] == "C"]


def test_each_house_rule_is_listed_with_its_games_and_their_usual_values(client, db):
    rules = inside("details", section(client.get("/rules/").text, "house-rules"))
    assert len(rules) == len({name for game in RULESETS.values() for name in choices(game)})
    assert [strip_tags(cell) for cell in inside("td", rules[0])] == [
        *("İhaleli Batak", "5", "4"),
        *("Eşli Batak", "8", "7"),
        *("Gömmeli Batak", "8", "6 · 7"),
    ]


def test_the_clock_section_tells_of_the_mouse_and_of_leaving(client, db):
    text = " ".join(section(client.get("/rules/").text, "clock").split())
    assert "A mouse plays a card with one click" in text
    assert "back at the end and missed at most half" in text
