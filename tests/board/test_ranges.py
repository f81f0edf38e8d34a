"""What is shown where too many tricks can fail a bid."""

import re

import pytest
from django.utils.html import strip_tags

from tables.board.scene import Scene
from tables.rules.card_sources import Fixed
from tables.rules.cards import DECK
from tables.rules.ruleset import KOZMACA
from tables.rules.scoring import score
from tables.steps.pace import Moment
from tests.steps.states import dealt, every_version, moved

# Seat 0 bids first, and holds every spade.
HANDS = Fixed(3, tuple(tuple(card for card in DECK if card[0] == suit) for suit in "SHDC"))


def contents(table):
    return Scene(table).fragments(1, "en", Moment(0)).contents


def tricks_in(label):
    fewest, *most = map(int, re.findall(r"\d+", label))
    return list(range(fewest, 14 if label.endswith("+") else (most or [fewest])[0] + 1))


@pytest.mark.parametrize("limit", [0, 2, 3])
def test_the_range_on_a_button_and_a_plate_is_exactly_what_scores(limit):
    game = KOZMACA.with_rules(over_limit=limit)
    table = dealt(game, given_cards=HANDS)
    shown = contents(table)
    assert 'data-suit="S"' in shown["trump"]
    buttons = re.findall(r'move="(\d+)".*?caption="(.*?)" data-meaning="(.*?)"', shown["choices"])
    assert buttons[0] == ("0", "±50", "Careful: 0 wins 50, but one trick loses 50.")
    assert len(buttons) == 14
    for bid, (_, caption, _) in enumerate(buttons):
        playing = moved(moved(moved(moved(table, str(bid)))))
        [label] = re.findall('data-safe="(.*?)"', contents(playing)["seat-bottom"])
        assert tricks_in(label) == [n for n in range(14) if score(game, bid, n, None) > 0]
        assert label == caption or bid == 0


@pytest.mark.parametrize(
    ("bids", "expected"),
    [
        (
            "10 0 0 0",
            ["Player 1 went down with too many tricks!", "Too many · bid 10, took 13-100"],
        ),
        ("11 0 2 0", ["Player 3 went down!", "Too few · bid 2, took 0-20", "10×11 + 1×2 = +112"]),
        ("0 0 0 0", ["Player 1 bid 0, took 13-50", "Player 2 bid 0, took 0+50"]),
    ],
)
def test_a_result_tells_too_many_from_too_few(bids, expected):
    table = dealt(KOZMACA, given_cards=HANDS)
    for bid in bids.split():
        table = moved(table, bid)
    outcome = contents(next(t for t in every_version(table) if t.match.results))["outcome"]
    for words in expected:
        assert words in strip_tags(outcome)
