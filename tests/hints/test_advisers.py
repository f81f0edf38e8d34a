import re
from itertools import islice
from random import Random

import pytest
from django.utils.html import strip_tags

from tables.bots import expert, steady
from tables.bots.reasons import advice_for
from tables.bots.reasons.advisers import expert_advice, steady_advice
from tables.bots.reasons.chances import chance_of, percent
from tables.hints.fragments import advice_frame
from tables.perspective import perspective
from tables.rules.card_sources import Seeded
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, ESLI, IHALELI, RULESETS, Phase
from tables.training.chances import trials
from tests.bots.positions import bidding, playing
from tests.certainty.endings import with_hidden_cards_swapped
from tests.rules.house_rules import random_rules

every_game = pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
NAMES = ("Selim", "Nermin", "Kemal", "Leyla")


def words(view, move, *weighed):
    frame = advice_frame(advice_for(view, (move,), weighed), NAMES, 1, "en")
    return " ".join(strip_tags(frame).split())


@every_game
def test_both_advisers_explain_their_own_move_whatever_is_hidden(game):
    rng, phases = Random(3), set()
    ruleset, _ = random_rules(game, rng)
    match = Match(8, Seeded("hints", "").deal(ruleset, 1))
    while (deal := match.deal).to_act is not None:
        view = perspective(match, deal.chooser)
        swapped = perspective(with_hidden_cards_swapped(match, deal.chooser, rng), deal.chooser)
        advice = steady_advice(view)
        assert advice == steady_advice(swapped)
        assert advice.moves[0] == steady.choose(view, rng)
        if deal.phase not in phases or len(deal.moves) % 11 == 0:
            advice, (best, *rest) = expert_advice(view, "1"), expert.ranking(view, Random("1"))
            assert advice == expert_advice(swapped, "1")
            assert advice.moves[0] == best
            if advice.other and deal.phase is not Phase.BURY:
                assert advice.other.weighed == (advice.other.move in rest)
        if deal.phase is Phase.BURY:
            assert len(set(advice.moves)) + view.buried_count == ruleset.kitty_size
        phases.add(deal.phase)
        match = match.apply(advice.moves[0])
    assert phases == set(ruleset.phases[:-1])


def test_a_pass_says_what_was_needed_and_its_chance():
    said = words(bidding(IHALELI, "AQ54.K32.A92.J52", "5"), "pass", "6")
    assert "You would have to bid 6, and can expect only about" in said
    assert re.search(r"A bid of 6 would be made about \d+% of the time", said)
    assert "Next best: 6. Failing would cost 60 points." in said


def test_a_low_bid_on_a_strong_hand_is_explained_where_a_higher_pays_no_more():
    said = words(bidding(CLASSIC, "AKQJ5.AK2.432.32", "1 1 3"), "4", "1")
    assert "A higher bid would pay no more." in said
    assert said.endswith("but it gives up naming the trump.")


def test_a_thrown_ace_has_a_reason_of_its_own():
    said = words(playing(IHALELI, "..AKQ9876.AK5432", "H2"), "CA")
    assert "You can spare it: the K♣ that you keep is just as high." in said


def test_a_lead_names_who_lacks_the_suit_and_counts_the_trumps():
    view = playing(IHALELI, "AKQJT98.KQ..32", "HA H2 H3 S2  D2 DA D3 D4")
    said = words(view, "HK", "HQ", "SA")
    assert "Leyla has no hearts ♥. 5 trumps are still out. Next best: A♠." in said


def test_the_chance_falls_as_the_bid_rises_and_after_a_rivals_bid():
    for ruleset in (CLASSIC, IHALELI):
        view = bidding(ruleset, "AKQ54.A32.K92.52")
        chances = [chance_of(view, bid) for bid in range(5, 10)]
        assert chances == sorted(chances, reverse=True)
        assert chances[0] > 0.7 > 0.2 > chances[-1]
    opposed, free = (bidding(ESLI, "AKQ54.A32.K92.52", call) for call in ("8", "pass"))
    assert chance_of(opposed, 9) < chance_of(free, 9)


def test_a_chance_is_rounded_and_never_certain():
    assert [percent(each) for each in (0, 0.02, 0.63, 0.98, 1)] == [1, 2, 65, 98, 99]


@pytest.mark.slow
@every_game
def test_likely_bids_and_unlikely_ones_are_made_about_as_often_as_stated(game):
    found = [(chance_of(v, bid), made) for v, bid, made in islice(trials(game, "test"), 200)]
    for half in (sorted(found)[:100], sorted(found)[100:]):
        spread = sum(chance * (1 - chance) for chance, _ in half) ** 0.5
        assert abs(sum(made - chance for chance, made in half)) < 3 * spread
