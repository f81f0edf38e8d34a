"""How a player's hands compare with chance."""

from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tables.bots.search import estimates
from tables.bots.search.packing import Array, pack_cards
from tables.rules.cards import DECK, HAND_SIZE, Hand
from tables.rules.ruleset import RULESETS

RANDOM_HANDS = 4000


class Luck(NamedTuple):
    # What the hands were worth on average with their best suit as trump, and what any hand is.
    tricks: float
    usual: float
    # Out of 100 players dealt as many hands, those who get worse ones.
    percentile: int


def luck_of(game: str, hands: Sequence[Hand]) -> Luck:
    tricks, usual = float(_strengths(game, hands).mean()), _any_hand(game)
    share = NormalDist(usual.mean, usual.stdev / len(hands) ** 0.5).cdf(tricks)
    return Luck(round(tricks, 1), round(usual.mean, 1), min(max(round(100 * share), 1), 99))


@cache
def _any_hand(game: str) -> NormalDist:
    rng = Random(0)
    found = _strengths(game, [tuple(rng.sample(DECK, HAND_SIZE)) for _ in range(RANDOM_HANDS)])
    return NormalDist(float(found.mean()), float(found.std()))


def _strengths(game: str, hands: Sequence[Hand]) -> Array:
    packed = np.array([pack_cards(hand) for hand in hands])
    return np.asarray(estimates.declaring(RULESETS[game], packed).max(axis=0))
