"""Seeded positions of every game, with and without house rules."""

from random import Random

from tables.bots.reasons import advice_for
from tables.perspective import perspective
from tables.rules.card_sources import Seeded
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS, Phase
from tests.rules.house_rules import random_rules


def positions(deals):
    """Each turn of random play, as its chooser sees it, and as an open hand does."""
    rng = Random(5)
    for number in range(deals):
        for game in RULESETS.values():
            ruleset, length = random_rules(game, rng) if number % 3 else (game, 8)
            match = Match(length, Seeded(str(number), "").deal(ruleset, 1))
            totals = tuple(rng.sample(range(90), len(ruleset.sides))) * ruleset.seats_per_side
            while (deal := match.deal).to_act is not None:
                for seat in {deal.to_act, deal.chooser}:
                    yield deal, perspective(match, seat)._replace(totals=totals)
                legal = deal.legal()
                if deal.phase is Phase.BID:
                    legal = (legal[0], *legal[:4]) if number % 2 else (legal[0],) * 4 + legal[:2]
                match = match.apply(rng.choice(legal))


def every_hint(deals):
    """For each legal move, against a random runner-up."""
    rng = Random(1)
    for deal, view in positions(deals):
        for move in view.legal:
            rest = [each for each in view.legal if each != move]
            still_to_bury = view.ruleset.kitty_size - view.buried_count - 1
            moves = (move, *rng.sample(rest[-6:], still_to_bury * (view.phase is Phase.BURY)))
            weighed = rng.sample(rest, min(len(rest), rng.randrange(3)))
            yield deal, view, advice_for(view, moves, weighed, 100 * (len(view.hand) <= 4))
