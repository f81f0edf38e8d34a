import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tables.perspective import perspective
from tables.review import findings
from tables.review.blunders import Played, measure, play, review_here
from tables.review.decisions import Decision, decisions_in
from tables.review.findings import Findings
from tables.review.judging import Suspect, confirm, mean_and_error, screen
from tables.review.luck import luck_of
from tables.rules.card_sources import Seeded
from tables.rules.cards import DECK, SUITS, of_suit
from tables.rules.deal import Deal
from tables.rules.match import Match
from tables.rules.notation import read_hand
from tables.rules.record import Record, RecordedDeal
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, KOZMACA, RULESETS, Phase
from tables.rules.shuffle import deal_hands
from tests.rules.positions import recorded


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


def test_the_open_hands_cards_are_judged_for_whoever_chose_them():
    record, match = recorded(ESLI, 1, 0)
    declarer = match.results[0].declarer
    partner = (declarer + 2) % 4

    def open_cards(seat, *who_chose):
        found = decisions_in(record, (), 1, seat, *who_chose)
        return [each for each in found if each.view.to_act == each.view.open_seat]

    assert open_cards(partner) == [] == open_cards(declarer, lambda match: match.deal.to_act)
    both_hands, own_hand = open_cards(declarer), open_cards(partner, lambda m: m.deal.to_act)
    assert [each.number for each in both_hands] == [each.number for each in own_hand] != []
    assert all(each.view.hand != each.view.open_hand for each in both_hands)
    assert all(each.view.hand == each.view.open_hand for each in own_hand)


@pytest.mark.parametrize("blind", [True, False])
def test_each_buried_card_is_judged_as_the_last_and_none_if_the_clock_chose_one(blind):
    record, match = recorded(GOMMELI.with_rules(blind_bury=blind), 1, 0)

    def burials(record):
        found = decisions_in(record, (), 1, match.results[0].declarer)
        return [each for each in found if each.view.phase is Phase.BURY]

    judged = burials(record)
    assert len(judged) == 4
    for number, view, made in judged:
        assert record.deals[0].moves[number - 1] == made
        assert {made, *view.buried} == {each.made for each in judged}
        assert bool(view.kitty) is not blind
    late = replace(record.deals[0], automatic=(judged[-1].number,))
    assert burials(replace(record, deals=(late,))) == []


def test_burying_four_top_trumps_is_one_mistake():
    deal = Seeded("trumps", "").deal(GOMMELI, 1)
    seat, hands = deal.to_act, deal.hands
    trumps = max((of_suit(hands[seat], suit) for suit in SUITS), key=len)
    match = Match(1, deal.apply_all(["8", "pass", "pass", trumps[0][0], *trumps[:4]]))
    record = Record(GOMMELI, 1, (RecordedDeal(deal.dealer, hands, match.deal.moves),))
    mistakes = review_here(Played(record, (), {}), seat).mistakes
    [burial] = [each for each in mistakes if each.number > 4]
    assert burial.made in trumps[:4]
    assert burial.better not in trumps


@pytest.mark.parametrize(
    ("ruleset", "hand", "bid"),
    [
        (IHALELI.with_rules(points_per_bid_trick=1), "Q432.K32.432.432", "6"),
        (ESLI, "432.432.432.5432", "10"),
        (GOMMELI, "KQ32.K432.Q432.A432", "11"),
        (KOZMACA, "AKQJ32.A32.A2.A2", "2"),
        (KOZMACA, "AK32.432.432.432", "0"),
    ],
)
def test_a_bad_bid_is_found_however_the_game_scores(ruleset, hand, bid):
    deal = Deal.start(ruleset, ruleset.seats - 1, Seeded("", "").deal(ruleset, 1).hands)
    view = perspective(Match(8, deal), 0)._replace(hand=read_hand(hand))
    assert confirm(*screen([Decision(1, view, bid)]))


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


def test_luck_knows_good_cards_from_bad():
    assert luck_of("classic", [read_hand("AKQJT9.AKQ.AK.AK")]).percentile == 99
    assert luck_of("classic", [read_hand("432.432.432.5432")] * 3).percentile == 1
    hearts = [read_hand("2.AKQJT98.432.32")]
    assert luck_of("kozmaca", hearts).percentile < 50 < luck_of("esli", hearts).percentile


@pytest.mark.parametrize("game", RULESETS)
def test_luck_is_spread_evenly(game):
    rng, size = Random(1), RULESETS[game].hand_size
    matches = [[tuple(rng.sample(DECK, size)) for _ in range(8)] for _ in range(200)]
    assert 30 < sum(luck_of(game, hands).percentile > 75 for hands in matches) < 70


@pytest.mark.slow
def test_planted_overbids_and_trumps_are_found():
    counts = measure(IHALELI, 8, 3, "test", plant=True)
    planted = counts["planted overbid"] + counts["planted short trump"]
    assert planted >= 3
    assert counts["found overbid"] + counts["found short trump"] >= planted - 1


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_expert_is_rarely_faulted(ruleset):
    matches = 2 if ruleset in (CLASSIC, IHALELI) else 1
    counts = measure(ruleset, ruleset.default_length, matches, "test", plant=False)
    assert counts["faulted"] <= 0.04 * counts["decisions"] > 0
