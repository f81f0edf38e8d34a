from itertools import islice
from random import Random

import numpy as np
import pytest

from tables.bots import expert
from tables.bots.search import habits
from tables.bots.search.appraisal import appraise, worlds_within
from tables.bots.search.network import players_of
from tables.bots.search.worlds import Worlds
from tables.perspective import perspective
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tables.rules.scoring import score
from tables.runtime.thinking import in_background
from tests.bots.positions import bidding, playing
from tests.bots.workers import new_worker
from tests.rules.house_rules import random_rules
from tests.rules.positions import play_out
from tests.runtime.test_thinking import run
from tests.steps.test_perspective import with_hidden_cards_swapped

FAIR_HAND = "AK863.K74.A5.962"


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_it_takes_over_any_seat_with_a_legal_move_whatever_is_hidden_from_it(game):
    for seed in range(3):
        rng = Random(seed)
        ruleset, length = random_rules(game, rng) if seed else (game, 1)
        for number, match in enumerate(islice(play_out(ruleset, length, seed), 70)):
            if match.deal.to_act is None or (number > 10 and rng.random() < 0.7):
                continue
            seat = rng.choice([match.deal.to_act, match.deal.chooser])
            move, again = (
                expert.choose(perspective(each, seat), Random(number), budget=0)
                for each in (match, with_hidden_cards_swapped(match, seat, rng))
            )
            assert move == again
            assert move in match.deal.legal()


def test_a_worker_scores_by_the_house_rules_that_it_is_sent():
    house = IHALELI.with_rules(points_per_bid_trick=7, points_per_extra_trick=3, defenders_need=2)
    with new_worker():
        for ruleset in (IHALELI, house, IHALELI):
            view = playing(ruleset, FAIR_HAND, "CA")
            found = run(in_background, appraise, view, ["C2"], 100, np.random.default_rng(0))
            points = [score(ruleset, None, tricks, view.contract) for tricks in found.tricks[0]]
            assert found.points[0].tolist() == points


def test_house_rules_load_no_second_copy_of_the_networks():
    assert players_of(IHALELI.with_rules(defenders_need=2)) is players_of(IHALELI)


@pytest.mark.parametrize("budget", [2000, 8000])
def test_the_budget_is_counted_in_simulated_cards(monkeypatch, budget):
    cards, play = [], Worlds.play
    monkeypatch.setattr(
        Worlds, "play", lambda worlds, card: cards.extend(card) or play(worlds, card)
    )
    view, moves = playing(CLASSIC, FAIR_HAND), ["SA", "DA", "C2"]
    appraise(view, moves, worlds_within(view, moves, budget), np.random.default_rng(0))
    assert 0.9 * budget < len(cards) <= budget


def test_replaying_the_cards_of_others_comes_out_of_the_budget(monkeypatch):
    cards, play, explain = [], Worlds.play, habits.explain

    def counted_explain(view, plays, dealt):
        cards.append(len(plays) * len(dealt))
        return explain(view, plays, dealt)

    monkeypatch.setattr(habits, "explain", counted_explain)
    monkeypatch.setattr(
        Worlds, "play", lambda worlds, card: cards.append(len(card)) or play(worlds, card)
    )
    view, moves = playing(CLASSIC, "AK863.K74.A5.9", "CA C2 C3 C4 CK C5 C6 C7 DK"), ["DA", "D5"]
    appraise(view, moves, worlds_within(view, moves, 8000), np.random.default_rng(0))
    assert 5000 < sum(cards) <= 8000


def test_in_the_last_deal_it_gambles_when_behind_and_not_when_ahead():
    view = bidding(IHALELI, "AKJT3.K74.A5.862", "6 pass pass")._replace(deal_number=8)
    behind, ahead = (view._replace(totals=(0, 100, 0, mine)) for mine in (45, 300))
    assert expert.choose(behind, Random(0)) == "7"
    assert expert.choose(ahead, Random(0), budget=40_000) == "pass"


def test_it_values_setting_the_leader_over_setting_the_last():
    view = playing(IHALELI, FAIR_HAND, "CA")._replace(deal_number=8, contract=6)

    def worth_beyond_points(totals):
        found = appraise(view._replace(totals=totals), ["C2"], 200, np.random.default_rng(0))
        return (found.worth - found.points).std()

    assert worth_beyond_points((120, 100, 0, 0)) > 5 > worth_beyond_points((-100, 100, -90, -90))


def test_it_counts_the_cost_of_taking_no_trick():
    view = playing(IHALELI, "2.7543.8642.7532", "CA")
    found = appraise(view, ["C2"], 200, np.random.default_rng(0))
    assert set(found.points[found.tricks == 0]) == {-50}


def test_its_edge_over_the_play_outs_counts_only_where_it_declares():
    view = bidding(IHALELI, FAIR_HAND, "6 pass pass")
    plain, skilled = (
        appraise(view, ["pass", "7"], 50, np.random.default_rng(0), edge).tricks
        for edge in (0, 0.5)
    )
    passing, declaring = skilled - plain
    assert not passing.any()
    assert np.median(declaring) == 0.5


def test_it_refuses_a_view_that_has_no_move():
    with pytest.raises(ValueError, match="not this viewer's turn"):
        expert.choose(bidding(CLASSIC, FAIR_HAND)._replace(legal=()), Random(0))
