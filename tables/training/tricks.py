"""Fits the per-suit trick table to the tricks that hands took in self-play."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np

from tables.bots.count import Count
from tables.bots.estimate import HONOURS_FROM, Table, TrickTable, best_trump
from tables.bots.holdings import SIZE
from tables.bots.play import Weights
from tables.rules.cards import SEATS
from tables.training.selfplay import play_out, random_hands

LENGTHS = range(14)
# Honours that are worth more, or less, together: AK, AQ, KQ, QJ, KJ, JT, AKQ, KQJ, QJT.
COMBINATIONS = (0b11000, 0b10100, 0b01100, 0b00110, 0b01010, 0b00011, 0b11100, 0b01110, 0b00111)


class PlayedDeal(NamedTuple):
    """One deal played four times, with each seat declaring in turn."""

    hands: list[list[int]]
    trumps: list[int]
    # By declarer, then by seat.
    tricks: list[list[int]]


def play_deals(
    strict: bool, weights: Weights, table: TrickTable | None, deals: int, rng: Random
) -> list[PlayedDeal]:
    """Each declarer names the table's best trump or, with no table yet, a long suit."""
    played = []
    for _ in range(deals):
        hands = random_hands(rng)
        trumps = [best_trump(table, h)[0] if table else _long_suit(h, rng) for h in hands]
        tricks = [play_out(Count(strict, s, trumps[s]), hands, weights) for s in range(SEATS)]
        played.append(PlayedDeal(hands, trumps, tricks))
    return played


def _long_suit(hand: list[int], rng: Random) -> int:
    return max(range(4), key=lambda suit: SIZE[hand[suit]] + 1.5 * rng.random())


def fit_table(deals: list[PlayedDeal]) -> TrickTable:
    declaring, defending = [], []
    for hands, trumps, tricks in deals:
        for seat, (hand, trump) in enumerate(zip(hands, trumps, strict=True)):
            terms, guards = [], []
            for suit, mask in enumerate(hand):
                holding = SIZE[mask], mask >> HONOURS_FROM
                terms += _suit_terms("trump" if suit == trump else "side", *holding)
                terms += [] if suit == trump else _ruff_terms(SIZE[hand[trump]], SIZE[mask])
                guards += _suit_terms("defence", *holding)
            declaring.append((terms, float(tricks[seat][seat])))
            defending.append((guards, (sum(row[seat] for row in tricks) - tricks[seat][seat]) / 3))
    worth = _regress(declaring) | _regress(defending)

    def total(terms: Iterable[str]) -> float:
        return round(sum(worth.get(term, 0.0) for term in terms), 2)

    def suit_table(use: str) -> Table:
        return [[total(_suit_terms(use, n, honours)) for honours in range(32)] for n in LENGTHS]

    ruffs = [[total(_ruff_terms(trumps, length)) for length in LENGTHS] for trumps in LENGTHS]
    return TrickTable(suit_table("trump"), suit_table("side"), suit_table("defence"), ruffs)


def _suit_terms(use: str, length: int, honours: int) -> list[str]:
    """Terms that holdings share, so that a rare holding is judged by its common neighbours."""
    terms = [f"{use} card"] * length + [f"{use} over {n}" for n in range(min(length, 8))]
    for honour in (16, 8, 4, 2, 1):
        if honours & honour:
            terms += [f"{use} {honour}", f"{use} {honour} in {min(length, 7)}"]
    return terms + [f"{use} {both}" for both in COMBINATIONS if honours & both == both]


def _ruff_terms(trumps: int, length: int) -> list[str]:
    return [f"ruff {min(max(trumps, 3), 7)} {min(length, 5)}"]


def _regress(samples: list[tuple[list[str], float]]) -> dict[str, float]:
    names = sorted({term for terms, _ in samples for term in terms})
    column = {name: index for index, name in enumerate(names)}
    counts = np.zeros((len(samples), len(names)))
    for row, (terms, _) in enumerate(samples):
        counts[row] = np.bincount([column[term] for term in terms], minlength=len(names))
    tricks = np.array([taken for _, taken in samples])
    solved = np.linalg.solve(counts.T @ counts + 5 * np.eye(len(names)), counts.T @ tricks)
    return dict(zip(names, solved.tolist(), strict=True))
