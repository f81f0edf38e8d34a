"""Fits the weights that choose a card.

At each choice of a self-played deal, every candidate is played out against the real hands. The
weights are regressed on how much better or worse each one did, and the next round plays with them.
"""

from collections.abc import Iterator
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tables.bots.count import Count
from tables.bots.holdings import SIZE
from tables.bots.outlook import SHAPES, TRAITS, Outlook
from tables.bots.play import KINDS, ROLES, Weights, candidates, choose_card, kind_of, role_of
from tables.training.selfplay import play_out, random_hands

Array: TypeAlias = NDArray[np.float64]

ROW = TRAITS + SHAPES
# Leading, following, or void. The plain and the trump kind of each compete, so share a regression.
SITUATIONS = len(KINDS) // 2
# Older rounds were played by a weaker bot, so they fade.
MEMORY = 0.8
RIDGE = np.tile([3.0] * TRAITS + [40.0] * SHAPES, 2)


def fit_weights(strict: bool, rounds: list[int], rng: Random) -> Iterator[Weights]:
    """The weights after each round of so many deals, starting from none."""
    weights = [[[0.0] * ROW for _ in KINDS] for _ in ROLES]
    # X'X with X'y as its last column, for each role and situation.
    moments = np.zeros((len(ROLES), SITUATIONS, 2 * ROW, 2 * ROW + 1))
    for deals in rounds:
        moments *= MEMORY
        for start in range(0, deals, 100):
            batch: dict[tuple[int, int], list[Array]] = {}
            for _ in range(min(100, deals - start)):
                for key, rows in _trials(strict, weights, rng):
                    batch.setdefault(key, []).append(rows)
            for key, blocks in batch.items():
                stacked = np.concatenate(blocks)
                moments[key] += stacked[:, :-1].T @ stacked
        weights = _solve(moments)
        yield weights


def _trials(strict: bool, weights: Weights, rng: Random) -> list[tuple[tuple[int, int], Array]]:
    """For each choice in one deal, a row for each candidate: traits, shape and outcome, centred."""
    hands = random_hands(rng)
    declarer, trump = _likely_declaration(hands, rng)
    count = Count(strict, declarer, trump)
    as_played = play_out(count.copy(), hands, weights)
    trials = []
    for _ in range(48):
        seat = count.to_act
        hand = [hands[seat][suit] & count.unplayed[suit] for suit in range(4)]
        options, chosen = candidates(count, hand), choose_card(count, hand, weights)
        if len(options) > 1:
            outlook, rows = Outlook(count, hand), np.zeros((len(options), 2 * ROW + 1))
            for index, (suit, bit) in enumerate(options):
                tricks = as_played
                if (suit, bit) != chosen:
                    branch = count.copy()
                    branch.play(suit, bit)
                    tricks = play_out(branch, hands, weights)
                at = kind_of(count, suit) % 2 * ROW
                rows[index, at : at + TRAITS] = outlook.traits(suit, bit)
                rows[index, at + TRAITS + outlook.shape(suit, bit)] = 1
                rows[index, -1] = _outcome(strict, seat, declarer, tricks)
            key = role_of(count), kind_of(count, chosen[0]) // 2
            trials.append((key, rows - rows.sum(axis=0) / len(options)))
        count.play(*chosen)
    return trials


def _likely_declaration(hands: list[list[int]], rng: Random) -> tuple[int, int]:
    """A seat and a trump that bidding might give, so that the play can be fitted first."""
    strengths = {}
    for seat, hand in enumerate(hands):
        honours = sum((mask >> 9) / 8 for mask in hand) * 0.8 + rng.gauss(0, 0.6)
        for suit, mask in enumerate(hand):
            strengths[seat, suit] = honours + SIZE[mask] + (mask >> 9) / 30
    return max(strengths, key=strengths.__getitem__)


def _outcome(strict: bool, seat: int, declarer: int, tricks: list[int]) -> float:
    """A deal's worth in tricks. It stands in for the score, whose jumps would drown the fit."""
    if seat == declarer:
        return float(tricks[seat])
    trickless = 1.0 if tricks[seat] == 0 else 0.0
    if strict:
        return 0.5 * tricks[seat] - 0.6 * tricks[declarer] - 5 * trickless
    return tricks[seat] - 0.3 * tricks[declarer] - trickless


def _solve(moments: Array) -> Weights:
    """Ridge regression, with each role drawn toward what all the roles share."""

    def ridge(moment: Array, prior: Array) -> Array:
        return np.linalg.solve(moment[:, :-1] + np.diag(RIDGE), moment[:, -1] + RIDGE * prior)

    shared = [ridge(moment, np.zeros(2 * ROW)) for moment in moments.sum(axis=0)]
    solved = np.array([[ridge(m, p) for m, p in zip(r, shared, strict=True)] for r in moments])
    weights: Weights = solved.reshape(len(ROLES), len(KINDS), ROW).round(3).tolist()
    return weights
