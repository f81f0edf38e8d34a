"""Seeded deals of any game, and their hands as the search holds them."""

from random import Random

from tables.bots.search.packing import pack_cards
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.ruleset import Phase
from tables.rules.shuffle import deal_hands
from tests.rules.house_rules import random_rules


def dealt(ruleset, seed, number):
    hands = deal_hands(seed, "", number, ruleset.seats, ruleset.hand_size)
    return Match.start(ruleset, ruleset.default_length, number % ruleset.seats, hands)


def usual_and_house_rules(game, count=3):
    return [game, *(random_rules(game, Random(seed))[0] for seed in range(count))]


def at_first_lead(match, rng):
    while match.deal.phase is not Phase.PLAY:
        moves = match.deal.legal()
        match = match.apply(rng.choice(moves[:4] if match.deal.phase is Phase.BID else moves))
    return match


def view_of(match):
    return perspective(match, match.deal.to_act)


def packed_hands(match):
    """With three seats, the fourth is the kitty until it is taken, and then the buried cards."""
    deal = match.deal
    aside = [deal.buried if deal.kitty_taken else deal.kitty] if deal.kitty else []
    return [pack_cards(hand) for hand in (*deal.hands, *aside)]
