"""Fits the bidding style by the matches and the points that it wins.

The card play ignores the bids, so deals played once for each declarer can be bid over and over.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from tables.bots.bidding import Style, choose_bid, deficit
from tables.bots.estimate import TrickTable, best_trump, tricks_defending
from tables.rules.bidding import Call, Calls, binding_bids, declaration, highest_call, next_bidder
from tables.rules.cards import SEATS, seat_after
from tables.rules.match import winner_of
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import score
from tables.training.tricks import PlayedDeal

FIRST_GUESS = Style(margin=0.0, reserve=0.7, pressure=0.0, respect=0.0, greed=0, chase=0.5, spite=0)
SPREAD = Style(margin=0.4, reserve=0.4, pressure=0.15, respect=0.3, greed=0.3, chase=0.7, spite=0.4)
# In an auction, points a deal count too: wins alone teach the bot to gamble on its contracts.
WINS_PER_POINT = 0.005


class Board(NamedTuple):
    declaring: list[float]
    defending: list[float]
    tricks: list[list[int]]


def boards_of(table: TrickTable, deals: list[PlayedDeal]) -> list[Board]:
    return [
        Board(
            [best_trump(table, hand)[1] for hand in deal.hands],
            [tricks_defending(table, hand) for hand in deal.hands],
            deal.tricks,
        )
        for deal in deals
    ]


def fit_style(ruleset: Ruleset, boards: list[Board], steps: int, rng: Random) -> Style:
    """An evolution strategy: mirrored variations bid the same deals, and the winner pulls."""
    centre, spread, trail = np.array(FIRST_GUESS), np.array(SPREAD), []
    per_point = WINS_PER_POINT if ruleset.bidding.auction else 0.0
    for _ in range(steps):
        pull = np.zeros(len(centre))
        for _ in range(200):
            nudge = spread * [rng.gauss(0, 1) for _ in centre]
            # Rivals stray too, so that the style suits bolder and shyer tables than its own.
            rivals = [centre + spread * [rng.gauss(0, 1) for _ in centre] for _ in range(3)]
            first = rng.randrange(len(boards))
            for sign in (1, -1):
                styles = [Style(*style.tolist()) for style in (centre + sign * nudge, *rivals)]
                totals, deals = play_match(ruleset, styles, boards, first)
                merit = (totals[0] == max(totals)) + per_point * totals[0] / deals
                pull += sign * nudge * merit
        centre = centre + pull / 65
        trail.append(centre)
    return Style(*np.mean(trail[steps // 2 :], axis=0).round(2).tolist())


def play_match(
    ruleset: Ruleset, styles: list[Style], boards: list[Board], first: int
) -> tuple[tuple[int, ...], int]:
    """The totals and the number of deals of a match over the boards from `first` on."""
    totals: tuple[int, ...] = (0,) * SEATS
    deals = 0
    while winner_of(ruleset, ruleset.default_length, totals, deals) is None:
        board, dealer = boards[(first + deals) % len(boards)], (first + deals) % SEATS
        calls: Calls = ()
        seat: int | None = seat_after(dealer)
        while seat is not None:
            highest = highest_call(calls)
            bid = choose_bid(
                styles[seat],
                ruleset,
                calls,
                board.declaring[seat],
                board.defending[seat],
                deficit(ruleset, ruleset.default_length, totals, deals, seat),
                highest is not None and totals[highest[0]] == max(totals) > 0,
            )
            calls = (
                *calls,
                Call(seat, bid if ruleset.bidding.auction else bid or ruleset.bidding.lowest_bid),
            )
            seat = next_bidder(ruleset, calls)
        declarer, contract = declaration(ruleset, dealer, calls)
        bids, tricks = binding_bids(ruleset, calls, declarer, contract), board.tricks[declarer]
        totals = tuple(
            totals[s] + score(ruleset, bids[s], tricks[s], contract) for s in range(SEATS)
        )
        deals += 1
    return totals, deals
