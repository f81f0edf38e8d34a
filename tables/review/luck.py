"""How a player's hands compare with chance."""

from collections.abc import Sequence
from functools import cache
from statistics import NormalDist, fmean
from typing import NamedTuple

from tables.bots.steady import expected_tricks
from tables.rules.card_sources import Seeded
from tables.rules.cards import Hand
from tables.rules.ruleset import RULESETS

# They come in whole deals, whose good and bad hands even out, so that few are needed.
RANDOM_HANDS = 600


class Luck(NamedTuple):
    # What the hands were worth on average with their best suit as trump, and what any hand is.
    tricks: float
    usual: float
    # Out of 100 players dealt as many hands, those who get worse ones.
    percentile: int


def luck_of(game: str, hands: Sequence[Hand]) -> Luck:
    """The hands are valued under the game's usual rules."""
    tricks, usual = fmean(_strengths(game, hands)), _any_hand(game)
    share = NormalDist(usual.mean, usual.stdev / len(hands) ** 0.5).cdf(tricks)
    return Luck(round(tricks, 1), round(usual.mean, 1), min(max(round(100 * share), 1), 99))


def strengths_by_seat(game: str, deals: Sequence[Sequence[Hand]]) -> tuple[float, ...]:
    return tuple(round(sum(_strengths(game, hands)), 1) for hands in zip(*deals, strict=True))


@cache
def _any_hand(game: str) -> NormalDist:
    ruleset, cards = RULESETS[game], Seeded("luck", "")
    deals = [cards.deal(ruleset, number) for number in range(RANDOM_HANDS // ruleset.seats)]
    return NormalDist.from_samples(_strengths(game, [h for deal in deals for h in deal.hands]))


def _strengths(game: str, hands: Sequence[Hand]) -> list[float]:
    return [expected_tricks(RULESETS[game], hand) for hand in hands]
