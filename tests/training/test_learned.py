"""The deals that train steady's networks are those of the rules, and a short training learns."""

import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from tables.bots import steady
from tables.bots.holdings import PLAY_OF, holdings_of
from tables.bots.learned import player
from tables.bots.learned.networks import outputs, read_networks, written_for
from tables.bots.learned.sight import NONE, sight_of
from tables.perspective import perspective
from tables.rules.bidding import binding_bids
from tables.rules.match import Match
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI, KOZMACA, Phase
from tables.rules.shuffle import deal_hands
from tables.training.arena import play_deal, random_cards
from tables.training.learned.deals import Deals, scores, turned
from tables.training.learned.learner import Chooser, gains_over_replays
from tests.rules.house_rules import random_rules


def dealt(ruleset, seed):
    """Seat 0 bids first."""
    hands = deal_hands(str(seed), "", 1, ruleset.seats, ruleset.hand_size)
    return Match.start(ruleset, 8, ruleset.seats - 1, hands)


def at_the_first_lead(ruleset, rng):
    """Seat 0 leads and spades are trump, as in training."""
    match = dealt(ruleset, rng.random())
    if ruleset.bidding.auction:
        for move in ("8", *["pass"] * (ruleset.seats - 1), "S"):
            match = match.apply(move)
    while match.deal.phase is not Phase.PLAY:
        match = match.apply(rng.choice(match.deal.legal()))
    return match


@pytest.mark.parametrize("game", [IHALELI, ESLI, KOZMACA, GOMMELI], ids=lambda game: game.key)
@pytest.mark.parametrize("seed", range(6))
def test_training_sees_allows_and_scores_just_what_a_table_does(game, seed):
    rng, declarer_chooses = Random(seed), seed % 2 == 0
    ruleset, _ = random_rules(game, rng)
    match = at_the_first_lead(ruleset, rng)
    deal = match.deal
    held_to = binding_bids(ruleset, deal.calls, deal.declarer, deal.contract)
    bids = np.array([[NONE if bid is None else bid] for bid in held_to])
    hands = np.array([holdings_of(hand) for hand in deal.hands])[..., None]
    deals = Deals(ruleset, hands, bids, np.array([declarer_chooses]))
    deals.kitty, deals.buried = (np.array([holdings_of(c)]).T for c in (deal.kitty, deal.buried))

    while not (deal := match.deal).result:
        seen = sight_of(perspective(match, deal.chooser if declarer_chooses else deal.to_act))
        sight = deals.sight()
        for name in seen._fields:
            assert np.array_equal(getattr(sight, name), getattr(seen, name)), name
        assert deals.legal()[:, 0].tolist() == holdings_of(deal.legal())
        match = match.apply(card := rng.choice(deal.legal()))
        deals.play(sight, *np.array([PLAY_OF[card]]).T)
    points = scores(ruleset, bids, turned(deals.taken, -deals.seat))
    assert tuple(points[:, 0]) == deal.result.scores


def test_a_chooser_learns_which_option_pays_and_is_written_as_it_chooses():
    rng = np.random.default_rng(0)
    chooser, deal = Chooser((8,), rng), np.arange(200).repeat(3)
    for _ in range(60):
        traits = rng.integers(0, 13, (2, len(deal)))
        picked = chooser.pick(traits, deal, np.zeros(200, int))
        chooser.learn(chooser.lessons(gains_over_replays(traits[:1, picked] * 1.0, 4), 0), 0.03)
    network = read_networks({"it": chooser.written()})["it"]
    worths = outputs(network, traits)
    assert np.corrcoef(worths[0], traits[0])[0, 1] > 0.9
    assert np.allclose(worths, chooser.forward(chooser.scaled(traits))[-1], atol=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("game", [ESLI, KOZMACA, GOMMELI], ids=lambda game: game.key)
def test_a_short_training_has_the_shipped_shape_and_beats_random_cards(game, tmp_path, monkeypatch):
    out = tmp_path / "networks.json"
    options = [game.key, "--effort", "0.03", "--out", out]
    subprocess.run([sys.executable, "-m", "tables.training.learned", *options], check=True)
    new, shipped = read_networks(json.loads(out.read_text())), read_networks(written_for(game.key))
    for name in new.keys() | shipped.keys():
        assert [layer.shape for layer in new[name]] == [layer.shape for layer in shipped[name]]

    def points(bot):
        bots = [bot if seat in game.side_of(0) else random_cards for seat in range(game.seats)]
        return sum(play_deal(dealt(game, n), bots, Random(n)).totals[0] for n in range(150))

    monkeypatch.setattr(player, "networks_of", lambda game: shipped | {"cards": new["cards"]})
    assert points(steady.choose) > points(random_cards)
