"""What partners are told, and who answers for the open hand's turn."""

import re
from random import Random

import pytest
from django.utils.html import strip_tags

from tables.board.scene import Scene
from tables.rules.card_sources import Fixed
from tables.rules.cards import DECK
from tables.rules.ruleset import ESLI
from tables.state import Attendance
from tables.steps import presence
from tables.steps.conduct import is_leaver
from tables.steps.pace import Moment
from tests.board.matches import random_match
from tests.rules.house_rules import random_rules
from tests.steps.states import advanced, dealt, every_version, expired, moved


def after(moves, ruleset=ESLI, **fields):
    table = dealt(ruleset, **fields)
    for move in moves.split():
        table = moved(table, move)
    return table


def seen(table, seat):
    """The attributes of #table, and each fragment's words."""
    attributes, contents = Scene(table).fragments(seat + 1, "en", Moment(table.opens_at))
    words = {element: strip_tags(html) for element, html in contents.items()}
    return dict(re.findall(r'data-([\w-]+)="([^"]*)"', attributes)), words


@pytest.fixture
def open_turn():
    """The open hand is to play."""
    return moved(moved(after("8 pass pass pass S", length=1)))


def partners(table):
    return table.match.deal.declarer, table.match.deal.open_seat


@pytest.mark.parametrize(("calls", "told"), [("8 pass", True), ("8 9", False), ("pass", False)])
def test_a_bidder_is_told_when_the_high_bid_is_their_partners(calls, told):
    table = after(calls)
    assert ("The high bid, 8, is your partner’s." in seen(table, table.to_act)[1]["prompt"]) == told


def test_everyone_is_told_which_hand_plays_and_the_clock_is_the_declarers(open_turn):
    declarer, _ = partners(open_turn)
    name = f"Player {declarer + 1}"
    expected = [
        ("bottom", "top", "Your turn: play from the open hand"),
        ("left", "right", f"{name} is playing from the open hand"),
        ("top", "bottom", f"{name} is choosing your card Your hand is open, and your partner"),
        ("right", "left", f"{name} is playing from the open hand"),
    ]
    for steps, (clock, hand, prompt) in enumerate(expected):
        data, words = seen(open_turn, (declarer + steps) % 4)
        assert (data["active"], data["to-play"], data["open"]) == (clock, hand, hand)
        assert words["prompt"].startswith(prompt)
        assert ("mine" in data) == (steps == 0)


def test_the_partner_always_knows_why_they_wait_and_never_has_the_turn(open_turn):
    _, partner = partners(open_turn)
    playing = [table for table in every_version(open_turn) if table.to_act is not None]
    assert len(playing) == 50
    for table in playing:
        data, words = seen(table, partner)
        assert "mine" not in data
        assert words["prompt"].endswith("Your hand is open, and your partner plays it.")


def test_a_timeout_on_the_open_hand_is_the_declarers_alone(open_turn):
    declarer, partner = partners(open_turn)
    table = expired(open_turn)
    assert table.attendance[partner] == open_turn.attendance[partner]
    assert table.attendance[declarer].timeouts_in_row == 1
    for seat in range(4):
        assert seen(table, seat)[1]["news"].endswith(f"was played for Player {declarer + 1}")


def test_a_declarer_who_stops_playing_hands_the_open_hand_to_its_owner(open_turn):
    declarer, partner = partners(open_turn)
    table = expired(advanced(expired(open_turn), lambda later: later.chooser == declarer))
    assert table.attendance[declarer].away
    assert seen(table, partner)[1]["prompt"].endswith("With a bot as declarer, you play it.")
    table = advanced(table, lambda later: later.to_act == partner)
    data, words = seen(table, partner)
    assert ("mine" in data, data["active"], data["left"]) == (True, "bottom", "16000")
    assert words["prompt"].startswith("Your turn")
    *_, last = every_version(table)
    assert last.attendance[partner].automatic_moves == 0
    assert [is_leaver(False, each) for each in last.attendance] == [s == declarer for s in range(4)]


def test_one_partners_selection_and_clock_are_not_the_others(open_turn):
    declarer, partner = partners(open_turn)
    selected = open_turn._replace(selection=open_turn.match.deal.legal()[-1])
    stays = presence.leave(selected, partner + 1, Moment(5))
    assert (stays.selection, stays.deadline) == (selected.selection, selected.deadline)
    assert presence.leave(selected, declarer + 1, Moment(5)).selection is None
    away = selected.with_attendance(declarer, Attendance(away=True))
    back = presence.come_back(away, declarer + 1, Moment(5))
    assert (back.chooser, back.selection) == (declarer, None)


def test_without_an_open_hand_each_partner_plays_hidden_cards():
    for table in random_match(ESLI.with_rules(open_hand=False)):
        for seat in range(4):
            data, words = seen(table, seat)
            assert "open" not in data and "open" not in words["prompt"]
            assert not any(words.get(f"open-{edge}") for edge in ("top", "left", "right"))
            assert ("mine" in data) == (seat == table.to_act)


def test_a_slam_says_why_the_match_ended_at_once():
    hands = tuple(tuple(card for card in DECK if card[0] == suit) for suit in "SHDC")
    table = after("13 S", given_cards=Fixed(3, hands))
    *_, last = every_version(table)
    assert len(last.match.results) == 1
    assert "all 13 tricks wins the match at once" in seen(last, 1)[1]["outcome"]
    assert "at once" not in seen(random_match(ESLI)[-1], 1)[1]["outcome"]


@pytest.mark.parametrize("seed", range(12))
def test_results_have_a_row_for_each_side_with_true_sums_under_any_house_rules(seed):
    ruleset, _ = random_rules(ESLI, Random(seed), targets=False)
    for table in (each for each in random_match(ruleset, seed) if each.match.deal.result):
        match, contents = table.match, Scene(table).fragments(1, "en", Moment(0)).contents
        assert contents["sheet"].count("</td>") == 2 * (len(match.results) + 1)
        sides = [int(seat) for seat in re.findall(r'<li data-seat="(\d)"', contents["outcome"])]
        assert sorted(sides) == [0, 1]
        for side, row in zip(sides, re.findall("<li>(.*?)</li>", contents["outcome"]), strict=True):
            assert strip_tags(row).startswith(f"Player {side + 1} and Player {side + 3} ")
            steps = strip_tags(row.partition('"ltr">')[2]).split(" = ")
            assert {eval(each.replace("×", "*")) for each in steps} == {
                match.results[-1].scores[side]
            }
            assert ("×" in row) == (ruleset.scoring.points_per_bid_trick > 1)
