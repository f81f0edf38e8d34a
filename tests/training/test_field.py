from itertools import combinations
from random import Random

import numpy as np
import pytest

from tables.bots.search.appraisal import appraise
from tables.bots.search.network import FIELD, OTHERS, draw_styles, players_of
from tables.bots.search.sampling import guess
from tables.bots.search.worlds import Worlds
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tables.training.arena import CONTESTANTS, rivals_of
from tables.training.field import cards
from tables.training.field.styles import FIELDS, STYLES
from tables.training.network.examples import play_examples
from tests.bots.positions import bidding, playing
from tests.bots.search.deals import dealt, usual_and_house_rules, view_of

HAND = "AKQ63.K742.A5.96"


def played(bot, match, tricks):
    while match.deal.to_act is not None and len(match.deal.tricks) < tricks:
        match = match.apply(CONTESTANTS[bot](view_of(match), Random(0)))
    return match


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_the_styles_play_whole_deals_by_the_rules(game):
    for number, ruleset in enumerate(usual_and_house_rules(game, 2)):
        for style in STYLES:
            if style != "sampler" or number == 0:
                assert played(style, dealt(ruleset, style, number), 99).deal.result


def test_no_style_is_in_both_fields_and_only_the_training_field_is_learned_from():
    assert sorted(FIELDS["training"] + FIELDS["held-out"]) == sorted(STYLES)
    ways = tuple(STYLES[name].card.args[0] for name in FIELDS["training"])
    assert ways == cards.TRAINING_WAYS


def test_a_field_seats_its_styles_by_lot():
    seated = {bot for seed in "abcdef" for bot in rivals_of("held-out", seed, 4)}
    assert seated == {STYLES[name] for name in FIELDS["held-out"]}


def test_any_two_styles_often_lead_different_cards():
    matches = [played("steady", dealt(IHALELI, "leads", n), 1 + n % 4) for n in range(24)]
    leads = [
        [CONTESTANTS[name](view_of(match), Random(0)) for match in matches]
        for name in ("steady", *STYLES)
    ]
    assert min(np.not_equal(*pair).mean() for pair in combinations(leads, 2)) > 0.15


@pytest.mark.parametrize(
    ("style", "call", "lead"),
    [("casher", "7", "SA"), ("hoarder", "5", "H2"), ("ruffer", "5", "DA")],
)
def test_a_training_style_bids_and_leads_as_its_name_says(style, call, lead):
    assert STYLES[style](bidding(IHALELI, HAND), Random(0)) == call
    assert STYLES[style](playing(CLASSIC, HAND), Random(0)) == lead


def test_the_shipped_field_network_expects_the_styles_better_than_steadys_does():
    players = players_of(IHALELI)
    leads = play_examples(IHALELI, 300, np.random.default_rng(0), field=True)["lead"]
    rows = np.arange(len(leads.outcomes))
    field, others = (
        leads.outcomes[rows, policy.networks[0].worth(leads.choices).argmax(axis=1)].mean()
        for policy in (players.field, players.others)
    )
    assert field > others + 0.1


def test_a_seat_is_played_out_as_steady_as_often_as_its_cards_suggest():
    def as_steady(bot):
        rng, styles = np.random.default_rng(0), []
        for number in range(6):
            view = view_of(played(bot, dealt(IHALELI, "styles", number), 8))
            drawn = draw_styles(guess(view, view.seat, 60, rng).orderly, 100, rng)
            styles.append(np.delete(drawn, view.seat, axis=1))
        return np.mean(np.array(styles) == OTHERS)

    assert as_steady("steady") > 0.6 > 0.35 > as_steady("casher")


def test_only_a_declarer_plays_out_against_the_field(monkeypatch):
    styles, play = [], Worlds.play
    monkeypatch.setattr(
        Worlds, "play", lambda worlds, card: styles.append(worlds.styles) or play(worlds, card)
    )
    for view in (playing(IHALELI, HAND), playing(IHALELI, HAND, "CA")):
        appraise(view, view.legal[:1], 20, np.random.default_rng(0))
        assert (styles[-1] is not None and styles[-1].max() >= FIELD) == (view.seat == 0)
