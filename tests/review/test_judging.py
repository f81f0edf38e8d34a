import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tables.perspective import perspective
from tables.review import findings
from tables.review.blunders import measure, play, review_here
from tables.review.decisions import Decision, decisions_in
from tables.review.findings import Findings
from tables.review.judging import Suspect, confirm, mean_and_error, screen
from tables.review.luck import luck_of
from tables.rules.match import Match
from tables.rules.notation import read_hand
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.rules.shuffle import deal_hands


@pytest.fixture(scope="module")
def played():
    return play(IHALELI, 2, "short", 0, plant=True)


def first_bid(hand, ruleset=IHALELI, **fields):
    view = perspective(Match.start(ruleset, ruleset.default_length, 3, deal_hands("", "", 1)), 0)
    return view._replace(hand=read_hand(hand), **fields)


def test_a_wild_bid_is_a_mistake_and_a_pass_is_better():
    [suspect] = screen([Decision(1, first_bid("432.432.432.5432"), "9")])
    mistake = confirm(suspect)
    assert (mistake.made, mistake.better) == ("9", "pass")
    assert mistake.cost > 10 * mistake.margin > 0


def test_the_second_sample_clears_a_sound_move_that_the_first_suspected():
    assert confirm(Suspect(Decision(1, first_bid("432.432.432.5432"), "pass"), "7", 50)) is None


def test_a_gamble_is_no_mistake_when_only_it_can_win_the_match():
    def verdict(**fields):
        return confirm(Suspect(Decision(1, first_bid("AKQJ32.AK32.A2.2", **fields), "10"), "7", 0))

    assert verdict(length=32)
    assert verdict(length=1, totals=(0, 90, 90, 90)) is None


def test_copies_of_a_world_do_not_shrink_the_error():
    worlds = np.random.default_rng(0).normal(size=(4, 30))
    assert mean_and_error(worlds.repeat(10, axis=1)) == pytest.approx(mean_and_error(worlds))


def test_moves_made_for_the_player_and_forced_moves_are_not_judged(played):
    own = decisions_in(played.record, played.results, 1, 0)
    assert all(len(each.view.legal) > 1 and each.view.seat == 0 for each in own)
    away = replace(played.record.deals[0], automatic=(own[0].number,))
    assert decisions_in(replace(played.record, deals=(away,)), played.results, 1, 0) == own[1:]


def test_hidden_cards_and_what_came_later_change_no_verdict():
    hands = deal_hands("hidden", "", 1)
    views = [
        perspective(Match.start(IHALELI, 8, 3, (hands[0], *others)), 0)
        for others in (hands[1:], hands[:0:-1])
    ]
    one, other = (confirm(*screen([Decision(1, view, "12")])) for view in views)
    assert one is not None
    assert one == other


def test_a_long_match_is_judged_from_its_last_deals_and_survives_json(played, monkeypatch):
    monkeypatch.setattr(findings, "MOST_DEALS", 1)
    found, last = review_here(played, 0), len(played.results)
    assert found.first_deal == last > 1
    assert found.decisions == len(decisions_in(played.record, played.results, last, 0))
    assert Findings.from_data(json.loads(json.dumps(found.as_data()))) == found


def test_luck_is_spread_evenly_and_knows_good_cards_from_bad():
    assert luck_of("classic", [read_hand("AKQJT9.AKQ.AK.AK")]).percentile == 99
    assert luck_of("classic", [read_hand("432.432.432.5432")] * 3).percentile == 1
    rng = Random(1)
    matches = [[deal_hands(str(rng.random()), "", 1)[0] for _ in range(8)] for _ in range(200)]
    lucky = sum(luck_of("ihaleli", hands).percentile > 75 for hands in matches)
    assert 30 < lucky < 70


@pytest.mark.slow
def test_planted_overbids_and_trumps_are_found():
    counts = measure(IHALELI, 8, 3, "test", plant=True)
    planted = counts["planted overbid"] + counts["planted short trump"]
    assert planted >= 3
    assert counts["found overbid"] + counts["found short trump"] >= planted - 1


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI])
def test_the_expert_is_rarely_faulted(ruleset):
    counts = measure(ruleset, ruleset.default_length, 2, "test", plant=False)
    assert counts["faulted"] <= 0.04 * counts["decisions"] > 0
