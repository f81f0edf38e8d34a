import json
import subprocess

import pytest

from tables.rules.ruleset import RULESETS
from tables.training.arena import Board, play_board, standing
from tests.harness.server import BATAK


def arena(*words):
    return subprocess.run([*BATAK, "arena", *words], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("game", RULESETS)
def test_steady_against_itself_is_exactly_par(game):
    found = standing([play_board(game, "steady", "test", number) for number in range(2)])
    assert found.points_a_deal == (0, 0)
    assert found.wins == pytest.approx((1 / len(RULESETS[game].sides), 0))
    assert found.rating_over_rivals == pytest.approx(0)


def test_an_interval_comes_from_the_spread_between_boards():
    boards = [Board(4, wins, 2, 10, gain, 1) for wins, gain in [(0, 10), (2, 30)] * 8]
    found = standing(boards)
    assert found.points_a_deal == pytest.approx((2, 1.96 / 15**0.5))
    assert found.wins == pytest.approx((0.25, 1.96 * 0.25 / 15**0.5))


def test_random_cards_lose_heavily_and_a_seed_gives_one_result_on_any_number_of_processes():
    words = ["--bot", "Random", "--game", "classic", "--matches", "30", "--json", "--jobs"]
    runs = [arena(*words, jobs) for jobs in "12"]
    one, two = (json.loads(run.stdout) | {"cpu_ms_a_decision": None} for run in runs)
    assert one == two
    assert one["matches"] == 32
    assert one["points_a_deal"]["value"] < -8
    assert "0/8" in runs[0].stderr


def test_steady_wins_most_matches_against_three_beginners():
    words = ["--bot", "steady", "--against", "Easy", "--game", "ihaleli", "--matches", "24"]
    found = json.loads(arena(*words, "--json").stdout)
    assert found["against"] == "easy"
    assert found["wins"]["value"] > 0.5


def test_against_a_field_steady_meets_the_same_rivals_as_the_bot_in_its_place():
    words = ["--bot", "steady", "--against", "Training", "--game", "ihaleli", "--matches", "8"]
    found = json.loads(arena(*words, "--rule", "deals=2", "--jobs", "1", "--json").stdout)
    assert found["against"] == "training"
    assert found["points_a_deal"] == {"value": 0, "margin": 0}


def test_too_few_matches_are_refused():
    refused = arena("--matches", "4")
    assert (refused.returncode, "must be 8 or more" in refused.stderr) == (2, True)


def test_house_rules_are_played_and_a_board_has_a_match_for_each_side():
    words = ["--bot", "easy", "--game", "esli", "gommeli", "--matches", "10", "--json"]
    lines = arena(*words, "--jobs", "1", "--rule", "Deals=1", "--rule", "min_bid=7").stdout
    found = [json.loads(line) for line in lines.splitlines()]
    assert [each["matches"] for each in found] == [10, 12]
    assert all(each["deals"] < 2 * each["matches"] for each in found)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("min_bid=7", "is not an option of kozmaca"), ("over_limit", "NAME=VALUE")],
)
def test_a_bad_house_rule_is_refused_with_its_cause(rule, cause):
    refused = arena("--game", "kozmaca", "--rule", rule)
    assert (refused.returncode, cause in refused.stderr) == (2, True)
